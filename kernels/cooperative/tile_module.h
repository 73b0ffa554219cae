// The `tile` module: 6 lanes a pairing, with one Fp2 in each lane of a register.
//
// The lines of a whole Miller loop would take far more memory than all else. So the loop runs in
// slices of TILE_SLICE_STEPS steps, from the step `first`: `lines` and then `miller_loop` for each.
#pragma once

#include "tile_schedules.h"

#include "cooperative/final_exponentiation.h"
#include "pairing/miller_loop.h"

INLINE u32 slice_end(u32 first) {
    return first + TILE_SLICE_STEPS < MILLER_LENGTH ? first + TILE_SLICE_STEPS : MILLER_LENGTH;
}

INLINE bool has_line(u32 step) {
    return step != STEP_START && step != STEP_NEGATE;
}

// One lane a pair. Moves its T, which `multiples` keeps between slices, and writes a row of
// TILE_SLICE_STEPS lines, evaluated at P. A pair with infinity has lines that are one.
KERNEL(lines)(u32 count, GLOBAL fp_stored* lines, GLOBAL fp_stored* multiples,
              GLOBAL const fp_stored* g1, GLOBAL const fp_stored* g2, u32 first) {
    FOR_EACH_ITEM (item, count) {
        miller_pair pair;
        g1_affine_load(&pair.p, g1, item);
        g2_affine_load(&pair.q, g2, item);
        miller_pair_start(&pair, mask_of(true));
        if (first > 0) {
            g2_load(&pair.t, multiples, item);
        }
        NO_UNROLL
        for (u32 i = first; i < slice_end(first); i++) {
            const u32 step = MILLER_STEPS[i];
            line l;
            if (step == STEP_DOUBLE) {
                miller_pair_line(&l, &pair, 0, 0);
            } else if (step == STEP_NEGATE) {
                g2_neg(&pair.t, &pair.t);
            } else if (has_line(step)) {
                const int power = step == STEP_SUBTRACT_PSI_SQUARED ? 2 : step == STEP_ADD_PSI;
                miller_pair_line(&l, &pair, step == STEP_ADD || power == 1 ? +1 : -1, power);
            }
            if (has_line(step)) {
                line_store(lines, item * TILE_SLICE_STEPS + i - first, &l);
            }
        }
        g2_store(multiples, item, &pair.t);
    }
}

// The most pairs in any of this warp's segments.
INLINE u32 longest_segment(GLOBAL const u32* offsets, u32 count) {
    u32 longest = 0;
    NO_UNROLL
    for (u32 item = warp_first_item(); item < warp_first_item() + warp_items(count); item++) {
        const u32 size = offsets[item + 1] - offsets[item];
        longest = size > longest ? size : longest;
    }
    return longest;
}

// One team a segment, whose pairs share the squarings. Takes each product from where the slice
// `before` left it, unless this is the first.
TEAM_KERNEL(miller_loop)(u32 count, GLOBAL fp_stored* products, GLOBAL const fp_stored* before,
                         GLOBAL const fp_stored* lines, GLOBAL const u32* offsets, u32 first) {
    TEAM_MEMORY(memory);
    if (warp_items(count) == 0) {
        return;
    }
    const team_member self = team_join(count, memory);
    const u32 longest = longest_segment(offsets, count);
    machine m;
    machine_clear(&m);
    team_load(&m.slots[ACCUMULATOR_SLOT], 0, 12, before, self.item, &self);

    NO_UNROLL
    for (u32 i = first; i < slice_end(first); i++) {
        const u32 step = MILLER_STEPS[i];
        NO_UNROLL
        for (u32 turn = 0; turn <= (has_line(step) ? longest : 0); turn++) {
            // Turn 0 is the step's own, and each pair has one after it. Past the end of its
            // segment, a team multiplies by one.
            const u32 pair = offsets[self.item] + turn - 1;
            fp* operand = &m.slots[OPERAND_SLOT];
            fp_constant(&operand[0], self.rank == (TWIST_IS_M ? 0 : 2) ? &FIELD_ONE : &FIELD_ZERO);
            fp_set_zero(&operand[1]);
            if (turn > 0 && pair < offsets[self.item + 1]) {
                team_load(operand, 0, 6, lines, pair * TILE_SLICE_STEPS + i - first, &self);
            }
            machine_run(&m, turn == 0 ? step : STEP_MULTIPLY_BY_LINE, &self);
        }
    }
    team_store(products, &m.slots[ACCUMULATOR_SLOT], &self);
}
