// The `warp` module: 32 lanes a pairing, with one Fp in each lane of a register.
#pragma once

#include "warp_schedules.h"

#include "cooperative/final_exponentiation.h"

// Whether a row of `elements` elements holds `first` and then zeros: see group/point.inc.h.
INLINE bool is_marked(GLOBAL const fp_stored* points, u32 row, u32 elements, fp first) {
    limb difference = 0;
    for (u32 i = 0; i < elements; i++) {
        fp element;
        fp_load(&element, points, row * elements + i);
        UNROLL
        for (int k = 0; k < LIMBS; k++) {
            difference |= element.limbs[k] ^ (i == 0 ? first.limbs[k] : 0);
        }
    }
    return difference == 0;
}

// f starts at zero, which suits an unwritten point. Step 0 sets it to one, which suits infinity.
INLINE u32 steps_needed(GLOBAL const fp_stored* g1, GLOBAL const fp_stored* g2, u32 pair) {
    const fp one = fp_of(FIELD_ONE);
    const fp zero = fp_of(FIELD_ZERO);
    if (is_marked(g1, pair, 2, one) || is_marked(g2, pair, 4, one)) {
        return 1;
    }
    return is_marked(g1, pair, 2, zero) || is_marked(g2, pair, 4, zero) ? 0 : MILLER_LENGTH;
}

// The Miller function of each pair of affine points. One register holds f, T, Q and P.
TEAM_KERNEL(miller_loop)(u32 count, GLOBAL fp_stored* values, GLOBAL const fp_stored* g1,
                         GLOBAL const fp_stored* g2) {
    TEAM_MEMORY(memory);
    if (warp_items(count) == 0) {
        return;
    }
    const team_member self = team_join(count, memory);
    machine m;
    machine_clear(&m);
    team_load(&m.slots[ACCUMULATOR_SLOT], P_INDEX, 2, g1, self.item, &self);
    team_load(&m.slots[ACCUMULATOR_SLOT], Q_INDEX, 4, g2, self.item, &self);

    const u32 steps = steps_needed(g1, g2, self.item);
    NO_UNROLL
    for (u32 i = 0; i < steps; i++) {
        machine_run(&m, MILLER_STEPS[i], &self);
    }
    team_store(values, &m.slots[ACCUMULATOR_SLOT], &self);
}
