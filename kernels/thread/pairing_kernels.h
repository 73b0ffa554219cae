// Kernels for pairings, and on the values in Fp12 that they give.
#pragma once

#include "field/bytes.h"
#include "pairing/final_exponentiation.h"
#include "pairing/miller_loop.h"
#include "thread/segment.h"

// The product of the Miller functions of a segment's pairs of affine points.
//
// If `tables` is not null, pair i may take its lines from table tables[i] - 1 of `lines`; zero
// means that it has none. Lanes move together, so a pair uses its table only if its neighbours have
// one. A table would hide an unwritten p, so such a pair does without.
OUTLINE void miller_segment(fp12* product, const segment* rows, GLOBAL const fp_stored* g1,
                            GLOBAL const fp_stored* g2, GLOBAL const fp_stored* lines,
                            GLOBAL const u32* tables) {
    miller_pair pairs[SEGMENT_LIMIT];
    for (u32 j = 0; j < rows->longest; j++) {
        const mask present = segment_has(rows, j);
        g1_affine_load(&pairs[j].p, g1, segment_row(rows, j));
        g2_affine_load(&pairs[j].q, g2, segment_row(rows, j));
        miller_pair_start(&pairs[j], present);
        if (tables) {
            const word table = word_load(tables, segment_row(rows, j));
            const mask unwritten = g1_affine_is_unwritten(&pairs[j].p);
            if (!any_lane(present & (word_is_zero(table) | unwritten))) {
                pairs[j].known_lines = lines;
                pairs[j].next_line = ((table - 1) & present) * MILLER_LINES;
            }
        }
    }
    miller_loop(product, pairs, rows->longest);
}

KERNEL(miller_loop)(u32 count, GLOBAL fp_stored* products, GLOBAL const fp_stored* g1,
                    GLOBAL const fp_stored* g2, GLOBAL const u32* offsets) {
    FOR_EACH_ITEM (item, count) {
        const segment rows = segment_of(offsets, item);
        fp12 product;
        miller_segment(&product, &rows, g1, g2, 0, 0);
        fp12_store(products, item, &product);
    }
}

// A table of MILLER_LINES lines for each affine point.
KERNEL(line_tables)(u32 count, GLOBAL fp_stored* lines, GLOBAL const fp_stored* g2) {
    FOR_EACH_ITEM (item, count) {
        g2_affine q;
        g2_affine_load(&q, g2, item);
        miller_store_lines(lines, item * MILLER_LINES, &q);
    }
}

// A table that was left unwritten makes a product zero, which gt_verdict reports as a fault.
KERNEL(miller_loop_on_tables)(u32 count, GLOBAL fp_stored* products, GLOBAL const fp_stored* g1,
                              GLOBAL const fp_stored* g2, GLOBAL const u32* offsets,
                              GLOBAL const fp_stored* lines, GLOBAL const u32* tables) {
    FOR_EACH_ITEM (item, count) {
        const segment rows = segment_of(offsets, item);
        fp12 product;
        miller_segment(&product, &rows, g1, g2, lines, tables);
        fp12_store(products, item, &product);
    }
}

KERNEL(final_exponentiation)(u32 count, GLOBAL fp_stored* out, GLOBAL const fp_stored* in) {
    FOR_EACH_ITEM (item, count) {
        fp12 f;
        fp12_load(&f, in, item);
        final_exponentiation(&f);
        fp12_store(out, item, &f);
    }
}

// From final exponentiations to textbook pairings.
KERNEL(gt_make_exact)(u32 count, GLOBAL fp_stored* out, GLOBAL const fp_stored* in) {
    FOR_EACH_ITEM (item, count) {
        fp12 f;
        fp12_load(&f, in, item);
        remove_fixed_factor(&f);
        fp12_store(out, item, &f);
    }
}

// powers[i] = values[i]^scalars[i]. Scalars are big-endian, in SCALAR_BYTES. Not constant-time.
KERNEL(gt_power)(u32 count, GLOBAL fp_stored* powers, GLOBAL const fp_stored* values,
                 GLOBAL const u8* scalars) {
    FOR_EACH_ITEM (item, count) {
        fp12 table[3]; // f, f^2 and f^3
        fp12 power;
        fp12_load(&table[0], values, item);
        fp12_mul(&table[1], &table[0], &table[0]);
        fp12_mul(&table[2], &table[1], &table[0]);
        const bool is_cyclotomic = !any_lane(~in_cyclotomic_subgroup(&table[0]));

        fp12_set_one(&power);
        for (u32 i = 0; i < 4 * SCALAR_BYTES; i++) {
            const word byte = word_load_byte(scalars, item * SCALAR_BYTES + i / 4);
            const word digit = (byte >> (6 - i % 4 * 2)) & 3;
            for (int bit = 0; bit < 2; bit++) {
                if (is_cyclotomic) {
                    cyclotomic_sqr(&power);
                } else {
                    fp12_sqr(&power, &power);
                    fp12_settle(&power);
                }
            }
            fp12 factor;
            fp12_set_one(&factor);
            for (u32 k = 0; k < 3; k++) {
                fp12_move_if(&factor, &table[k], word_equal(digit, word_of(k + 1)));
            }
            fp12_mul(&power, &power, &factor);
        }
        fp12_set_zero_if(&power, fp12_is_zero(&table[0])); // even to the power zero
        fp12_store(powers, item, &power);
    }
}

// The product of each segment's values.
KERNEL(gt_product)(u32 count, GLOBAL fp_stored* products, GLOBAL const fp_stored* values,
                   GLOBAL const u32* offsets) {
    FOR_EACH_ITEM (item, count) {
        const segment rows = segment_of(offsets, item);
        fp12 product;
        fp12_set_one(&product);
        for (u32 j = 0; j < rows.longest; j++) {
            fp12 next;
            fp12_load(&next, values, segment_row(&rows, j));
            if (j > 0) {
                fp12_mul(&next, &next, &product);
            }
            fp12_move_if(&product, &next, segment_has(&rows, j));
        }
        fp12_store(products, item, &product);
    }
}

// STATUS_VALID for one, and STATUS_MISMATCH for any other value but zero. No point of odd order
// pairs to zero with one of G2, so a zero comes from a buffer that some kernel left unwritten.
KERNEL(gt_verdict)(u32 count, GLOBAL u8* statuses, GLOBAL const fp_stored* values) {
    FOR_EACH_ITEM (item, count) {
        fp12 f;
        fp12_load(&f, values, item);
        const word status =
            word_select(fp12_is_one(&f), word_of(STATUS_VALID), word_of(STATUS_MISMATCH));
        word_store_byte(statuses, item,
                        word_select(fp12_is_zero(&f), word_of(STATUS_UNWRITTEN), status));
    }
}

// Bytes to values and statuses. Zero, or a coefficient that is not below p, is a bad encoding.
KERNEL(gt_decode_rows)(u32 count, GLOBAL fp_stored* values, GLOBAL u8* statuses,
                       GLOBAL const u8* bytes) {
    FOR_EACH_ITEM (item, count) {
        mask canonical = mask_of(true);
        mask zero = mask_of(true);
        for (u32 k = 0; k < 12; k++) {
            fp coefficient;
            canonical &= fp_read(&coefficient, bytes, (12 * item + k) * FIELD_BYTES, 0, 0);
            zero &= fp_is_zero(&coefficient);
            fp_store(values, 12 * item + k, &coefficient);
        }
        word_store_byte(
            statuses, item,
            word_select(canonical & ~zero, word_of(STATUS_VALID), word_of(STATUS_BAD_ENCODING)));
    }
}

// Values to bytes: twelve big-endian coefficients, in memory order.
KERNEL(gt_encode_rows)(u32 count, GLOBAL u8* bytes, GLOBAL const fp_stored* values) {
    FOR_EACH_ITEM (item, count) {
        for (u32 k = 0; k < 12; k++) {
            fp coefficient;
            fp_load(&coefficient, values, 12 * item + k);
            fp_write(bytes, (12 * item + k) * FIELD_BYTES, &coefficient, 0, word_of(0));
        }
    }
}

#define MILLER_KERNELS(X) X(miller_loop) X(line_tables) X(miller_loop_on_tables)
#define GT_KERNELS(X)                                                                              \
    X(gt_make_exact) X(gt_power) X(gt_product) X(gt_verdict) X(gt_decode_rows) X(gt_encode_rows)
#define PAIRING_KERNELS(X) MILLER_KERNELS(X) X(final_exponentiation) GT_KERNELS(X)
