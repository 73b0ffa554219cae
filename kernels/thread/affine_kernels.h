// Miller products by affine steps, for CPUs: a lane keeps up to 64 pairs on its stack.
//
// An item is a bundle of segments, which `bundles` gives as a segment of their numbers. None may be
// empty. The points that move must lie in their subgroup. If a point is unwritten, all the products
// of its bundle are zero.
#pragma once

#include "pairing/affine_loop.h"

#define TEMPLATE "thread/affine_kernels.inc.h"
#include "field/each_field.h"

// As miller_loop.
KERNEL(affine_miller_loop)(u32 count, GLOBAL fp_stored* products, GLOBAL const fp_stored* g1,
                           GLOBAL const fp_stored* g2, GLOBAL const u32* offsets,
                           GLOBAL const u32* bundles) {
    FOR_EACH_ITEM (item, count) {
        const segment bundle = segment_of(bundles, item);
        g2_affine_loops loops;
        fp12 values[SEGMENT_LIMIT];
        g2_load_affine_loops(&loops, &bundle, offsets, g2, g1);
        g2_run_affine_loops(values, &loops);
        for (u32 k = 0; k < bundle.longest; k++) {
            if (U_IS_NEGATIVE) {
                fp12_conjugate(&values[k], &values[k]);
            }
            fp12_store(products, segment_row(&bundle, k), &values[k]);
        }
    }
}

// As twisted_miller_loop.
KERNEL(affine_twisted_miller_loop)(u32 count, GLOBAL fp_stored* products,
                                   GLOBAL const fp_stored* g1, GLOBAL const fp_stored* g2,
                                   GLOBAL const u32* offsets, GLOBAL const u32* bundles) {
    FOR_EACH_ITEM (item, count) {
        const segment bundle = segment_of(bundles, item);
        g1_affine_loops loops;
        fp12 first[SEGMENT_LIMIT];
        fp12 second[SEGMENT_LIMIT];
        g1_load_affine_loops(&loops, &bundle, offsets, g1, g2);
        g1_run_affine_loops(first, &loops);
        g1_run_affine_loops(second, &loops);
        for (u32 k = 0; k < bundle.longest; k++) {
            twisted_combine(&first[k], &second[k]);
            fp12_store(products, segment_row(&bundle, k), &second[k]);
        }
    }
}

#define AFFINE_KERNELS(X) X(affine_miller_loop) X(affine_twisted_miller_loop)
