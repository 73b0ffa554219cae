// The `shared` module: one lane an item, on the slot machine.
#pragma once

#include "slots/pairing_kernels.h"

#if HAS_SSWU
#include "slots/hash_kernels.h"
#endif

#if HAS_BATCH_CHECK
#include "slots/batch_kernels.h"
#endif
