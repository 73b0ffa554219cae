// The final exponentiation of both cooperative layouts. Its steps are in
// generate/formulas/programs.py, and its values equal those of pairing/final_exponentiation.h.
#pragma once

#include "cooperative/machine.h"
#include "field/fp_inverse.h"

// A power that is needed again. It is kept out of the machine's slots, which every fetch pays for.
typedef struct {
    fp parts[LANE_DEGREE];
} saved_power;

// Copies a register to or from saved[chosen]. A warp's saved powers stay in registers. A tile's are
// twice the size, and so are indexed, which puts them in local memory.
INLINE void save_or_take(machine* m, saved_power* saved, u32 step, u32 chosen) {
    UNROLL
    for (u32 k = 0; k < (LANE_DEGREE == 1 ? SAVED_POWERS : 1); k++) {
        const u32 place = LANE_DEGREE == 1 ? k : chosen;
        const bool here = place == chosen;
        UNROLL
        for (int part = 0; part < LANE_DEGREE; part++) {
            limb* accumulator = m->slots[ACCUMULATOR_SLOT + part].limbs;
            limb* operand = m->slots[OPERAND_SLOT + part].limbs;
            limb* power = saved[place].parts[part].limbs;
            limbs_move_if(power, accumulator, mask_of(here && step == STEP_SAVE));
            limbs_move_if(accumulator, power, mask_of(here && step == STEP_TAKE_ACCUMULATOR));
            limbs_move_if(operand, power, mask_of(here && step == STEP_TAKE_OPERAND));
        }
    }
}

// One team a value. Zero stays zero.
TEAM_KERNEL(final_exponentiation)(u32 count, GLOBAL fp_stored* out, GLOBAL const fp_stored* in) {
    TEAM_MEMORY(memory);
    if (warp_items(count) == 0) {
        return;
    }
    const team_member self = team_join(count, memory);
    machine m;
    machine_clear(&m);
    team_load(&m.slots[ACCUMULATOR_SLOT], 0, 12, in, self.item, &self);

    saved_power saved[SAVED_POWERS] = {0};
    NO_UNROLL
    for (u32 i = 0; i < FINAL_LENGTH; i++) {
        const u32 step = FINAL_STEPS[i];
        if (step < STEP_INVERT_IN_FP) {
            machine_run(&m, step, &self);
        } else if (step == STEP_INVERT_IN_FP) { // of a norm, which lies in Fp
            fp_invert_inline(&m.slots[ACCUMULATOR_SLOT], &m.slots[ACCUMULATOR_SLOT]);
        } else {
            save_or_take(&m, saved, step, FINAL_PLACES[i]);
        }
    }
    team_store(out, &m.slots[ACCUMULATOR_SLOT], &self);
}
