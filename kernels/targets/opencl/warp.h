// The warps of cuda/warp.h in OpenCL 1.2, which has no shuffles. A work-group is one warp, and its
// lanes exchange values through local memory.
#pragma once

#include "abi.h"

// A program's own tables can only be __constant, where each lane's read is a separate access. So
// the backend uploads the lane tables, and passes them to a team kernel as its last argument.
#define LANE_TABLE(type, name, ...)
#define LANE_TABLE_IN(memory, type, name) ((__global const type*)((memory).tables + name##_OFFSET))
#define AND_LANE_TABLES(...) (__VA_ARGS__, __global const u8* lane_tables)
#define TEAM_KERNEL(name)                                                                          \
    __attribute__((reqd_work_group_size(WARP_LANES, 1, 1))) KERNEL(name) AND_LANE_TABLES

typedef struct {
    __local fp* offers;
    __global const u8* tables;
} team_memory;

#define TEAM_MEMORY(name)                                                                          \
    __local fp name##_offers[WARP_LANES];                                                          \
    const team_memory name = {name##_offers, lane_tables}

INLINE u32 warp_index(void) {
    return (u32)get_group_id(0);
}

INLINE u32 lane_index(void) {
    return (u32)get_local_id(0);
}

INLINE u32 same_in_warp(u32 value) {
    return value;
}

INLINE void fp_exchange(fp* r, const fp* slots, u32 count, u32 chosen, u32 origin,
                        team_memory memory) {
    fp offered = slots[0];
    UNROLL
    for (u32 slot = 1; slot < count; slot++) {
        fp_move_if(&offered, &slots[slot], mask_of(slot == chosen));
    }
    memory.offers[lane_index()] = offered;
    barrier(CLK_LOCAL_MEM_FENCE);
    *r = memory.offers[origin];
    barrier(CLK_LOCAL_MEM_FENCE);
}
