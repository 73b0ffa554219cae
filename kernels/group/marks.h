// Infinity and unwritten points in an array of affine points, for kernels that have no stack. They
// are marked as (1, 0) and (0, 0): see point.inc.h.
#pragma once

#include "field/fp.h"

// Whether a row of `elements` elements holds `mark` and then zeros.
INLINE bool row_has_mark(GLOBAL const fp_stored* points, u32 row, u32 elements,
                         CONSTANT fp_stored* mark) {
    limb difference = 0;
    NO_UNROLL
    for (u32 i = 0; i < elements; i++) {
        fp element;
        fp_load(&element, points, row * elements + i);
        UNROLL
        for (int k = 0; k < LIMBS; k++) {
            difference |= element.limbs[k] ^ (i == 0 ? mark->limbs[k] : 0);
        }
    }
    return difference == 0;
}

// Whether either point of a pair does.
INLINE bool pair_has_mark(GLOBAL const fp_stored* g1, GLOBAL const fp_stored* g2, u32 pair,
                          CONSTANT fp_stored* mark) {
    return row_has_mark(g1, pair, 2, mark) || row_has_mark(g2, pair, 4, mark);
}
