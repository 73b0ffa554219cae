// What the cooperative machine needs of a target: warps, whose lanes can exchange values.
#pragma once

#include "abi.h"

// A table in which neighbouring lanes read different places. Constant memory would serve them one
// at a time.
#define LANE_TABLE(type, name, ...) static __device__ const type name[] = {__VA_ARGS__};
#define LANE_TABLE_IN(memory, type, name) (name)

// A kernel whose lanes work together.
#define TEAM_KERNEL(name) KERNEL(name)

// Where lanes exchange values and find their tables, declared at the top of a kernel. Here shuffles
// need no memory, and the tables have names.
typedef bool team_memory;
#define TEAM_MEMORY(name) const team_memory name = false

INLINE u32 warp_index(void) {
    return (blockIdx.x * blockDim.x + threadIdx.x) / WARP_LANES;
}

INLINE u32 lane_index(void) {
    return threadIdx.x % WARP_LANES;
}

// For a value that all the lanes have. Told so, ptxas does not guard the branches on it.
INLINE u32 same_in_warp(u32 value) {
    return __shfl_sync(0xffffffffU, value, 0);
}

INLINE void fp_shuffle(fp* r, const fp* a, u32 origin) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r->limbs[i] = __shfl_sync(0xffffffffU, a->limbs[i], (int)origin);
    }
}

INLINE void fp_shuffle_one_of_three(fp* r, const fp* slots, u32 chosen, u32 origin) {
    if (chosen == 0) {
        fp_shuffle(r, &slots[0], origin);
    } else if (chosen == 1) {
        fp_shuffle(r, &slots[1], origin);
    } else {
        fp_shuffle(r, &slots[2], origin);
    }
}

// r = what the lane `origin` has in slots[chosen], of 3 or 6 slots. All the lanes of a warp must
// call this together, and choose the same slot.
//
// Each slot has shuffles of its own. Indexing would move the slots from registers to local memory,
// and selecting would cost more than the shuffles do.
INLINE void fp_exchange(fp* r, const fp* slots, u32 count, u32 chosen, u32 origin,
                        team_memory /*memory*/) {
    if (count > 3 && chosen >= 3) {
        fp_shuffle_one_of_three(r, slots + 3, chosen - 3, origin);
    } else {
        fp_shuffle_one_of_three(r, slots, chosen, origin);
    }
}
