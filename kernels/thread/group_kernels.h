// Kernels on points, for G1 and G2.
#pragma once

#include "field/batch_inverse.h"
#include "group/encoding.h"
#include "thread/segment.h"

// out[first + step * i] = in[indices[i]], for rows of `elements` field elements.
KERNEL(gather)(u32 count, GLOBAL fp_stored* out, u32 first, u32 step, GLOBAL const fp_stored* in,
               GLOBAL const u32* indices, u32 elements) {
    FOR_EACH_ITEM (item, count) {
        const word source = word_load(indices, item);
        for (u32 i = 0; i < elements; i++) {
            fp element;
            fp_load(&element, in, source * elements + i);
            fp_store(out, (first + step * item) * elements + i, &element);
        }
    }
}

#define TEMPLATE "thread/group_kernels.inc.h"
#include "field/each_field.h"

#define POINT_KERNELS(X, group)                                                                    \
    X(group##_decode_rows)                                                                         \
    X(group##_encode_rows) X(group##_normalize) X(group##_sum) X(group##_multiply)
#define GROUP_KERNELS(X) X(gather) POINT_KERNELS(X, g1) POINT_KERNELS(X, g2)
