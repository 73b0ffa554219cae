// Kernels on Fr. Scalars lie in memory as big-endian numbers, and a vector is `width` of them.
#pragma once

#include "group/randomizer.h"
#include "thread/segment.h"

// vectors[i] times the randomizer of rows[i].
KERNEL(fr_randomize)(u32 count, GLOBAL u8* products, GLOBAL const u8* vectors, u32 width,
                     GLOBAL const u32* rows, randomizer_seed seed, u32 security_bits) {
    FOR_EACH_ITEM (item, count) {
        word bits[8];
        fr randomizer;
        draw_randomizer(bits, &seed, word_load(rows, item));
        randomizer_in_fr(&randomizer, bits, security_bits);
        for (u32 k = 0; k < width; k++) {
            fr scalar;
            fr_read(&scalar, vectors, item * width + k);
            fr_mul(&scalar, &scalar, &randomizer);
            fr_write(products, item * width + k, &scalar, mask_of(false));
        }
    }
}

// The sum of each segment's vectors, with an item for each of its scalars. That is unwritten if any
// of its terms is, or if there are none.
KERNEL(fr_sum)(u32 count, GLOBAL u8* sums, GLOBAL const u8* vectors, u32 width,
               GLOBAL const u32* offsets) {
    FOR_EACH_ITEM (item, count) {
        const segment rows = segment_of(offsets, item / width);
        const word place = item % width;
        mask unwritten = ~segment_has(&rows, 0);
        fr sum;
        fr_constant(&sum, FR_MODULUS);
        for (u32 j = 0; j < rows.longest; j++) {
            fr next;
            fr_read(&next, vectors, segment_row(&rows, j) * width + place);
            unwritten |= fr_is_unwritten(&next);
            fr_add(&next, &next, &sum);
            fr_move_if(&sum, &next, segment_has(&rows, j));
        }
        fr_write(sums, item, &sum, unwritten);
    }
}

// Lagrange's coefficient at zero of each x_i, among the x_j in the rows [lists[2i], lists[2i + 1]):
// the product of all x_j, over x_i and the other x_j - x_i. It is zero, which is to say r, if some
// x_j is zero or another x_j equals x_i.
//
// Above and below the line there are equally many factors, so their powers of R cancel.
KERNEL(fr_lagrange)(u32 count, GLOBAL u8* coefficients, GLOBAL const u8* xs,
                    GLOBAL const u32* lists) {
    FOR_EACH_ITEM (item, count) {
        const word end = word_load(lists, 2 * item + 1);
        fr own;
        fr above;
        fr below;
        fr_read(&own, xs, item);
        fr_constant(&above, FR_ONE);
        below = above;
        for (word j = word_load(lists, 2 * item); any_lane(word_less(j, end)); j += 1) {
            const mask is_live = word_less(j, end);
            fr other;
            fr next;
            fr_read(&other, xs, j & is_live);
            fr_mul(&next, &above, &other);
            fr_move_if(&above, &next, is_live);
            fr_sub(&other, &other, &own);
            fr_move_if(&other, &own, word_equal(j, item));
            fr_mul(&next, &below, &other);
            fr_move_if(&below, &next, is_live);
        }
        fr_invert(&below, &below);
        fr_mul(&above, &above, &below);
        fr_mul_constant(&above, &above, FR_INTEGER_ONE);
        fr_write(coefficients, item, &above, mask_of(false));
    }
}

#define SCALAR_KERNELS(X) X(fr_randomize) X(fr_sum) X(fr_lagrange)
