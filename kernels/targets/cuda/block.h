// What the slot machine needs of a target: blocks of threads, which have shared memory.
#pragma once

#include "abi.h"

typedef struct ALIGNED(16) {
    u32 limbs[4];
} quad;

// The launch says how large it is.
extern __shared__ quad block_memory[]; // NOLINT(bugprone-dynamic-static-initializers)
#define SHARED
#define SHARED_MEMORY block_memory

// A multiprocessor's registers hold three blocks, if each thread keeps to 168. Longer fields than
// BLS12-381's need more.
#define SLOT_KERNEL(name)                                                                          \
    extern "C" __global__ void __launch_bounds__(SLOT_BLOCK_THREADS, LIMBS <= 12 ? 3 : 2)          \
        JOIN(MODULE_NAME, name)

INLINE u32 index_in_block(void) {
    return threadIdx.x;
}

INLINE u32 index_in_grid(void) {
    return blockIdx.x * blockDim.x + threadIdx.x;
}
