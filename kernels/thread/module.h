// The `thread` module: every kernel that gives one item to each lane. It is all that a CPU runs.
//
// A kernel's first argument is its number of items, and its outputs come before its inputs.
#pragma once

#include "thread/group_kernels.h"
#include "thread/pairing_kernels.h"

#if HAS_HASH_TO_CURVE
#include "thread/hash_kernels.h"
#else
#define HASH_KERNELS(X)
#endif

#if HAS_BATCH_CHECK
#include "thread/randomizer_kernels.h"
#else
#define RANDOMIZER_KERNELS(X)
#endif

#define MODULE_KERNELS(X) GROUP_KERNELS(X) PAIRING_KERNELS(X) HASH_KERNELS(X) RANDOMIZER_KERNELS(X)
