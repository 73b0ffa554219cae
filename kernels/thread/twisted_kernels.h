// Kernels on hashes to G2 whose cofactor has not been cleared.
#pragma once

#include "pairing/twisted_ate.h"
#include "thread/segment.h"

// If either point of a pair is unwritten, so is its t, and then every line is zero.
OUTLINE void load_twisted_pairs(twisted_pair* pairs, const segment* rows,
                                GLOBAL const fp_stored* g1, GLOBAL const fp_stored* g2) {
    fp2 inverses[SEGMENT_LIMIT];
    mask was_zero[SEGMENT_LIMIT];
    for (u32 j = 0; j < rows->longest; j++) {
        g1_affine p;
        g2_affine q;
        g1_affine_load(&p, g1, segment_row(rows, j));
        g2_affine_load(&q, g2, segment_row(rows, j));
        pairs[j].active =
            segment_has(rows, j) & ~g1_affine_is_infinity(&p) & ~g2_affine_is_infinity(&q);
        g1_from_affine(&pairs[j].t, &p);
        g1_set_unwritten_if(&pairs[j].t, g2_affine_is_unwritten(&q));
        pairs[j].x_over_y = q.x;
        inverses[j] = q.y;
    }
    if (rows->longest > 0) {
        fp2_invert_batch(inverses, was_zero, rows->longest);
    }
    for (u32 j = 0; j < rows->longest; j++) {
        pairs[j].over_y = inverses[j];
        fp2_mul(&pairs[j].x_over_y, &pairs[j].x_over_y, &inverses[j]);
    }
}

// Up to the final exponentiation, what miller_loop gives once the points of the twist have had
// their cofactors cleared. The other points must lie in G1.
KERNEL(twisted_miller_loop)(u32 count, GLOBAL fp_stored* products, GLOBAL const fp_stored* g1,
                            GLOBAL const fp_stored* g2, GLOBAL const u32* offsets) {
    FOR_EACH_ITEM (item, count) {
        const segment rows = segment_of(offsets, item);
        twisted_pair pairs[SEGMENT_LIMIT];
        fp12 first;
        fp12 second;
        load_twisted_pairs(pairs, &rows, g1, g2);
        twisted_half(&first, pairs, rows.longest);
        twisted_half(&second, pairs, rows.longest);
        twisted_combine(&first, &second);
        fp12_store(products, item, &second);
    }
}

#define TWISTED_KERNELS(X) X(twisted_miller_loop)
