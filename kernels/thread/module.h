// The `thread` module: every kernel that gives one item to each lane. It is all that a CPU runs.
//
// A kernel's first argument is its number of items, and its outputs come before its inputs.
#pragma once

#include "thread/group_kernels.h"
#include "thread/msm_kernels.h"
#include "thread/pairing_kernels.h"

#if HAS_SSWU || HAS_SVDW
#include "thread/hash_kernels.h"
#else
#define HASH_KERNELS(X)
#endif

#if HAS_SVDW
#include "thread/evm_hash_kernels.h"
#else
#define EVM_HASH_KERNELS(X)
#endif

#if HAS_SSWU
#include "thread/twisted_kernels.h"
#else
#define TWISTED_KERNELS(X)
#endif

#if HAS_SSWU && defined(HAS_LARGE_STACK)
#include "thread/affine_kernels.h"
#else
#define AFFINE_KERNELS(X)
#endif

#if HAS_BATCH_CHECK
#include "thread/batch_kernels.h"
#include "thread/scalar_kernels.h"
#else
#define BATCH_KERNELS(X)
#define SCALAR_KERNELS(X)
#endif

#if HAS_KZG
#include "thread/blob_kernels.h"
#else
#define BLOB_KERNELS(X)
#endif

#define MODULE_KERNELS(X)                                                                          \
    GROUP_KERNELS(X)                                                                               \
    PAIRING_KERNELS(X)                                                                             \
    HASH_KERNELS(X)                                                                                \
    EVM_HASH_KERNELS(X)                                                                            \
    TWISTED_KERNELS(X)                                                                             \
    AFFINE_KERNELS(X) BATCH_KERNELS(X) MSM_KERNELS(X) SCALAR_KERNELS(X) BLOB_KERNELS(X)
