// The `thread` module: every kernel that gives one item to each lane. It is all that a CPU runs.
//
// A kernel's first argument is its number of items, and its outputs come before its inputs.
#pragma once

#include "thread/group_kernels.h"
#include "thread/pairing_kernels.h"

#if HAS_HASH_TO_CURVE
#include "thread/signature_kernels.h"
#define MODULE_KERNELS(X) GROUP_KERNELS(X) PAIRING_KERNELS(X) SIGNATURE_KERNELS(X)
#else
#define MODULE_KERNELS(X) GROUP_KERNELS(X) PAIRING_KERNELS(X)
#endif
