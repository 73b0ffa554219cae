// The warps of cuda/warp.h in OpenCL 1.2, which has no shuffles. A work-group is one warp, and its
// lanes exchange values through local memory.
#pragma once

#include "abi.h"

#define LANE_TABLE __constant
#define TEAM_KERNEL(name) __attribute__((reqd_work_group_size(WARP_LANES, 1, 1))) KERNEL(name)

typedef __local fp* exchange_area;
#define EXCHANGE_AREA(name) __local fp name[WARP_LANES]

INLINE u32 warp_index(void) {
    return (u32)get_group_id(0);
}

INLINE u32 lane_index(void) {
    return (u32)get_local_id(0);
}

INLINE void fp_exchange(fp* r, const fp* slots, u32 count, u32 chosen, u32 origin,
                        exchange_area area) {
    fp offered = slots[0];
    UNROLL
    for (u32 slot = 1; slot < count; slot++) {
        fp_move_if(&offered, &slots[slot], mask_of(slot == chosen));
    }
    area[lane_index()] = offered;
    barrier(CLK_LOCAL_MEM_FENCE);
    *r = area[origin];
    barrier(CLK_LOCAL_MEM_FENCE);
}
