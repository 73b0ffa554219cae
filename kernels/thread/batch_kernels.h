// Kernels of the batch check: randomizers, the sums that they weigh, and tests of those sums.
#pragma once

#include "group/randomizer.h"
#include "group/subgroup.h"
#include "thread/segment.h"

// Each row's secret bits, for the host to sort rows into buckets by.
KERNEL(randomizer_bits)(u32 count, GLOBAL u32* words, randomizer_seed seed, u32 security_bits) {
    FOR_EACH_ITEM (item, count) {
        word bits[8];
        draw_randomizer(bits, &seed, item);
        for (u32 i = 0; i < security_bits / 32; i++) {
            word_store(words, item * (security_bits / 32) + i, bits[i]);
        }
    }
}

// scalars[i] times the randomizer of rows[i], in Fr. The scalars are below r.
KERNEL(fr_randomize)(u32 count, GLOBAL u8* products, GLOBAL const u8* scalars,
                     GLOBAL const u32* rows, randomizer_seed seed, u32 security_bits) {
    FOR_EACH_ITEM (item, count) {
        word bits[8];
        fr randomizer;
        fr scalar;
        draw_randomizer(bits, &seed, word_load(rows, item));
        randomizer_in_fr(&randomizer, bits, security_bits);
        fr_read(&scalar, scalars, item);
        fr_mul(&scalar, &scalar, &randomizer);
        fr_write(products, item, &scalar, mask_of(false));
    }
}

// The sum of each segment's scalars. It is unwritten if any of them is, or if there are none.
KERNEL(fr_sum)(u32 count, GLOBAL u8* sums, GLOBAL const u8* scalars, GLOBAL const u32* offsets) {
    FOR_EACH_ITEM (item, count) {
        const segment rows = segment_of(offsets, item);
        mask unwritten = ~segment_has(&rows, 0);
        fr sum;
        fr_constant(&sum, FR_MODULUS);
        for (u32 j = 0; j < rows.longest; j++) {
            fr next;
            fr_read(&next, scalars, segment_row(&rows, j));
            unwritten |= fr_is_unwritten(&next);
            for (int i = 0; i < FR_DIGITS; i++) {
                next.digits[i] &= segment_has(&rows, j);
            }
            fr_add(&sum, &sum, &next);
        }
        fr_write(sums, item, &sum, unwritten);
    }
}

#define TEMPLATE "thread/batch_kernels.inc.h"
#include "field/each_field.h"

#define BATCH_POINT_KERNELS(X, group)                                                              \
    X(group##_randomized_sum) X(group##_weigh_bit_sums) X(group##_check_subgroup)
#define BATCH_KERNELS(X)                                                                           \
    X(randomizer_bits)                                                                             \
    X(fr_randomize) X(fr_sum) BATCH_POINT_KERNELS(X, g1) BATCH_POINT_KERNELS(X, g2)
