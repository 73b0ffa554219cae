// Points to and from bytes, in the formats of abi.h.
#pragma once

#include "field/bytes.h"
#include "group/subgroup.h"
#if HAS_ZCASH_ENCODING
#include "field/square_root.h"
#endif

enum {
    FLAG_COMPRESSED = 0x80,
    FLAG_INFINITY = 0x40,
    FLAG_LARGER_Y = 0x20,
    ALL_FLAGS = FLAG_COMPRESSED | FLAG_INFINITY | FLAG_LARGER_Y,
};

#define TEMPLATE "group/encoding.inc.h"
#include "field/each_field.h"
