// The slot machine's kernels for pairings. Each gives what its namesake in thread/ gives.
#pragma once

#include "group/marks.h"
#include "slots/machine.h"

// A pair with infinity is left out. Any other with an unwritten point leaves the product unwritten.
INLINE void miller_segment(GLOBAL fp_stored* products, u32 item, slots own,
                           CONSTANT slot_program* program, GLOBAL const fp_stored* g1,
                           GLOBAL const fp_stored* g2, GLOBAL const u32* offsets) {
    u32 pairs = 0;
    bool is_written = offsets[item + 1] - offsets[item] <= MOST_PAIRS;
    NO_UNROLL
    for (u32 pair = offsets[item]; is_written && pair < offsets[item + 1]; pair++) {
        if (!pair_has_mark(g1, g2, pair, &FIELD_ONE)) {
            is_written = !pair_has_mark(g1, g2, pair, &FIELD_ZERO);
            slots_load(own, frame_slot(program, pairs), 2, g1, pair);
            slots_load(own, frame_slot(program, pairs) + 2, 4, g2, pair);
            pairs++;
        }
    }
    run_program(own, program, pairs);
    if (is_written) {
        slots_store(products, item, own, program->common, 12);
    }
}

SLOT_KERNEL(miller_loop)(u32 count, GLOBAL fp_stored* products, GLOBAL const fp_stored* g1,
                         GLOBAL const fp_stored* g2, GLOBAL const u32* offsets, SLOT_PARAMETERS) {
    FOR_EACH_TURN(own, item, count) {
        miller_segment(products, item, own, &MILLER_LOOP, g1, g2, offsets);
    }
}

#if HAS_SSWU
SLOT_KERNEL(twisted_miller_loop)(u32 count, GLOBAL fp_stored* products, GLOBAL const fp_stored* g1,
                                 GLOBAL const fp_stored* g2, GLOBAL const u32* offsets,
                                 SLOT_PARAMETERS) {
    FOR_EACH_TURN(own, item, count) {
        miller_segment(products, item, own, &TWISTED_MILLER_LOOP, g1, g2, offsets);
    }
}
#endif

SLOT_KERNEL(final_exponentiation)(u32 count, GLOBAL fp_stored* out, GLOBAL const fp_stored* in,
                                  SLOT_PARAMETERS) {
    FOR_EACH_TURN(own, item, count) {
        slots_load(own, FINAL_EXPONENTIATION.common, 12, in, item);
        run_program(own, &FINAL_EXPONENTIATION, 0);
        slots_store(out, item, own, FINAL_EXPONENTIATION.common, 12);
    }
}
