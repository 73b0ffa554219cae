// The `warp` module: 32 lanes a pairing, with one Fp in each lane of a register.
#pragma once

#include "warp_schedules.h"

#include "cooperative/final_exponentiation.h"
#include "group/marks.h"

// The accumulator holds one of `count` pairs' P, Q and T. The others wait in line, each in the same
// lanes of a register of its own.
typedef struct {
    fp waiting[WARP_SEGMENT_LIMIT - 1];
    u32 count;
} pair_queue;

// The accumulator's pair goes to the end of the line, and the first takes its place.
INLINE void queue_turn(pair_queue* pairs, fp* accumulator, const team_member* self) {
    const fp first = pairs->waiting[0];
    UNROLL
    for (u32 k = 0; k < WARP_SEGMENT_LIMIT - 1; k++) {
        if (k + 1 < WARP_SEGMENT_LIMIT - 1) {
            pairs->waiting[k] = pairs->waiting[k + 1];
        }
        fp_move_if(&pairs->waiting[k], accumulator, mask_of(k == pairs->count - 2));
    }
    fp_move_if(accumulator, &first, mask_of(self->rank - P_INDEX < LINE_INDEX - P_INDEX));
}

// One warp a segment of at most WARP_SEGMENT_LIMIT pairs, which share their squarings. A pair with
// infinity is left out. Any other with an unwritten point leaves the product unwritten.
TEAM_KERNEL(miller_loop)(u32 count, GLOBAL fp_stored* products, GLOBAL const fp_stored* g1,
                         GLOBAL const fp_stored* g2, GLOBAL const u32* offsets) {
    TEAM_MEMORY(memory);
    if (warp_items(count) == 0) {
        return;
    }
    const team_member self = team_join(count, memory);
    machine m;
    machine_clear(&m);
    fp* accumulator = &m.slots[ACCUMULATOR_SLOT];
    pair_queue pairs = {{{{0}}}, 0};

    bool is_written = offsets[self.item + 1] - offsets[self.item] <= WARP_SEGMENT_LIMIT;
    NO_UNROLL
    for (u32 pair = offsets[self.item]; is_written && pair < offsets[self.item + 1]; pair++) {
        if (!pair_has_mark(g1, g2, pair, &FIELD_ONE)) {
            is_written = !pair_has_mark(g1, g2, pair, &FIELD_ZERO);
            slot_write(pairs.waiting, WARP_SEGMENT_LIMIT - 1, pairs.count - 1, accumulator);
            team_load(accumulator, P_INDEX, 2, g1, pair, &self);
            team_load(accumulator, Q_INDEX, 4, g2, pair, &self);
            pairs.count++;
        }
    }

    // Each pair has a turn at each step. The first step sets f to one, which is all that no pairs
    // need; after the last, f takes in the last line.
    pairs.count = same_in_warp(pairs.count);
    const u32 steps = pairs.count > 0 ? MILLER_LENGTH : 1;
    u32 turn = 0;
    NO_UNROLL
    for (u32 i = 0; i <= steps;) {
        CONSTANT u8* routines = turn == 0 ? MILLER_STEPS : LATER_MILLER_STEPS;
        machine_run(&m, i < steps ? routines[i] : STEP_FINISH, &self);
        if (pairs.count > 1) {
            queue_turn(&pairs, accumulator, &self);
        }
        if (++turn >= pairs.count || i == steps) {
            turn = 0;
            i++;
        }
    }
    if (is_written) {
        team_store(products, accumulator, &self);
    }
}
