// The `warp` module: 32 lanes a pairing, with one Fp in each lane of a register.
#pragma once

#include "warp_schedules.h"

#include "warp/final_exponentiation.h"

// Whether the affine point in a row of `elements` elements is infinity.
INLINE bool is_infinity(GLOBAL const fp_stored* points, u32 row, u32 elements) {
    mask zero = mask_of(true);
    for (u32 i = 0; i < elements; i++) {
        fp coordinate;
        fp_load(&coordinate, points, row * elements + i);
        zero &= fp_is_zero_inline(&coordinate);
    }
    return zero != 0;
}

// The Miller function of each pair of affine points. One register holds f, T, Q and P.
TEAM_KERNEL(miller_loop)(u32 count, GLOBAL fp_stored* values, GLOBAL const fp_stored* g1,
                         GLOBAL const fp_stored* g2) {
    EXCHANGE_AREA(area);
    if (warp_items(count) == 0) {
        return;
    }
    const team_member self = team_join(count, area);
    machine m;
    machine_clear(&m);
    team_load(&m.slots[ACCUMULATOR_SLOT], P_INDEX, 2, g1, self.item, &self);
    team_load(&m.slots[ACCUMULATOR_SLOT], Q_INDEX, 4, g2, self.item, &self);

    // The first move sets f to one, which is all that a pair with infinity needs.
    const bool trivial = is_infinity(g1, self.item, 2) || is_infinity(g2, self.item, 4);
    NO_UNROLL
    for (u32 i = 0; i < (trivial ? 1 : MILLER_LENGTH); i++) {
        machine_run(&m, MILLER_MOVES[i], &self);
    }
    team_store(values, &m.slots[ACCUMULATOR_SLOT], &self);
}
