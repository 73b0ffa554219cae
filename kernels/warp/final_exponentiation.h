// The final exponentiation of both cooperative layouts. Its steps are in
// generate/cooperative/programs.py, and its values equal those of pairing/final_exponentiation.h.
#pragma once

#include "field/fp_inverse.h"
#include "warp/machine.h"

// Powers that are needed again wait on a shelf, where they cost the machine's fetches nothing.
typedef struct {
    fp parts[LANE_DEGREE];
} shelf_place;

// Copies a register to or from shelf[chosen]. A warp's shelf stays in registers. A tile's is twice
// the size, and so is indexed, which puts it in local memory.
INLINE void use_shelf(machine* m, shelf_place* shelf, u32 step, u32 chosen) {
    UNROLL
    for (u32 k = 0; k < (LANE_DEGREE == 1 ? SHELF_PLACES : 1); k++) {
        const u32 place = LANE_DEGREE == 1 ? k : chosen;
        const bool here = place == chosen;
        UNROLL
        for (int part = 0; part < LANE_DEGREE; part++) {
            limb* accumulator = m->slots[ACCUMULATOR_SLOT + part].limbs;
            limb* operand = m->slots[OPERAND_SLOT + part].limbs;
            limb* shelved = shelf[place].parts[part].limbs;
            limbs_move_if(shelved, accumulator, mask_of(here && step == STEP_SHELVE));
            limbs_move_if(accumulator, shelved, mask_of(here && step == STEP_TAKE_ACCUMULATOR));
            limbs_move_if(operand, shelved, mask_of(here && step == STEP_TAKE_OPERAND));
        }
    }
}

// One team a value. Zero stays zero.
TEAM_KERNEL(final_exponentiation)(u32 count, GLOBAL fp_stored* out, GLOBAL const fp_stored* in) {
    EXCHANGE_AREA(area);
    if (warp_items(count) == 0) {
        return;
    }
    const team_member self = team_join(count, area);
    machine m;
    machine_clear(&m);
    team_load(&m.slots[ACCUMULATOR_SLOT], 0, 12, in, self.item, &self);

    shelf_place shelf[SHELF_PLACES] = {0};
    NO_UNROLL
    for (u32 i = 0; i < FINAL_LENGTH; i++) {
        const u32 step = FINAL_STEPS[i];
        if (step < STEP_INVERT) {
            machine_run(&m, step, &self);
        } else if (step == STEP_INVERT) { // of a norm, which lies in Fp
            fp_invert_inline(&m.slots[ACCUMULATOR_SLOT], &m.slots[ACCUMULATOR_SLOT]);
        } else {
            use_shelf(&m, shelf, step, FINAL_PLACES[i]);
        }
    }
    team_store(out, &m.slots[ACCUMULATOR_SLOT], &self);
}
