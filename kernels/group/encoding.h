// Points to and from bytes, in the formats of abi.h.
#pragma once

#include "field/bytes.h"
#include "group/subgroup.h"
#if HAS_ZCASH_ENCODING
#include "field/square_root.h"
#endif

#define TEMPLATE "group/encoding.inc.h"
#include "field/each_field.h"
