// A team is the TEAM_LANES lanes that work on one item. A warp holds as many teams as fit.
#pragma once

#include "field/fp.h"

#define WARP_TEAMS (WARP_LANES / TEAM_LANES)

// A lane with no item of its own shadows the warp's last team, since it has to take part in every
// exchange. It writes nothing.
typedef struct {
    u32 item;
    u32 first_lane; // of the team, in the warp
    u32 rank;       // of this lane, in the team
    bool writes;
    team_memory memory;
} team_member;

INLINE u32 warp_first_item(void) {
    return warp_index() * WARP_TEAMS;
}

// How many of `count` items are this warp's. A warp with none may leave, all its lanes together.
INLINE u32 warp_items(u32 count) {
    const u32 left = count > warp_first_item() ? count - warp_first_item() : 0;
    return left < WARP_TEAMS ? left : WARP_TEAMS;
}

// This lane's place, in a warp that has an item.
INLINE team_member team_join(u32 count, team_memory memory) {
    team_member self;
    self.memory = memory;
    self.writes = lane_index() / TEAM_LANES < warp_items(count);
    const u32 team = self.writes ? lane_index() / TEAM_LANES : warp_items(count) - 1;
    self.item = warp_first_item() + team;
    self.first_lane = team * TEAM_LANES;
    self.rank = lane_index() % TEAM_LANES;
    return self;
}

// Puts the `count` elements of an array's `row` in a register, from its `first` element on. The
// register is LANE_DEGREE slots, and each lane has that many consecutive elements of it.
INLINE void team_load(fp* slots, u32 first, u32 count, GLOBAL const fp_stored* array, u32 row,
                      const team_member* self) {
    UNROLL
    for (u32 part = 0; part < LANE_DEGREE; part++) {
        const u32 element = self->rank * LANE_DEGREE + part - first;
        if (element < count) {
            fp_load(&slots[part], array, row * count + element);
        }
    }
}

// Puts the Fp12 in a register in the team's row of an array.
INLINE void team_store(GLOBAL fp_stored* array, const fp* slots, const team_member* self) {
    UNROLL
    for (u32 part = 0; part < LANE_DEGREE; part++) {
        const u32 element = self->rank * LANE_DEGREE + part;
        if (self->writes && element < 12) {
            fp_store(array, 12 * self->item + element, &slots[part]);
        }
    }
}
