// A template for field/each_field.h.

// The sum over each segment of [randomizer of a row] points[i], from affine points to projective
// ones. A segment has at most RANDOMIZED_SEGMENT_LIMIT addends, which are pairs (i, row). A point's
// part outside the subgroup stays outside it.
KERNEL(G(randomized_sum))(u32 count, GLOBAL fp_stored* sums, GLOBAL const fp_stored* points,
                          GLOBAL const u32* addends, GLOBAL const u32* offsets,
                          GLOBAL const u32* order, randomizer_seed seed, u32 security_bits) {
    FOR_EACH_ITEM (turn, count) {
        const word item = word_load(order, turn);
        const segment rows = segment_of(offsets, item);
        const bool fits = rows.longest <= RANDOMIZED_SEGMENT_LIMIT; // or the sum stays unwritten
        G(digit_table) tables[RANDOMIZED_SEGMENT_LIMIT];
        randomizer_digits scalars[RANDOMIZED_SEGMENT_LIMIT];
        G(point) sum;
        for (u32 j = 0; fits && j < rows.longest; j++) {
            G(affine) point;
            G(affine_load)(&point, points, word_load(addends, 2 * segment_row(&rows, j)));
            G(from_affine)(&sum, &point);
            G(set_infinity)(&tables[j].one);
            G(move_if)(&tables[j].one, &sum, segment_has(&rows, j));
            G(fill_digit_table)(&tables[j]);

            word bits[8];
            draw_randomizer(bits, &seed, word_load(addends, 2 * segment_row(&rows, j) + 1));
            recode_randomizer(&scalars[j], bits, security_bits);
        }
        if (fits) {
            G(sum_randomized)(&sum, tables, scalars, rows.longest, security_bits);
            G(store)(sums, item, &sum);
        }
    }
}

// Randomized sums by Horner's rule. For each of the randomizers' `bits` secret bits, an item has
// the projective sum of the points whose scalars have it, and then the sum of all, for the forced
// bit.
KERNEL(G(weigh_bit_sums))(u32 count, GLOBAL fp_stored* sums, GLOBAL const fp_stored* bit_sums,
                          u32 bits) {
    FOR_EACH_ITEM (item, count) {
        const word first = item * (bits + 1);
        G(point) sum;
        G(load)(&sum, bit_sums, first + bits);
        for (u32 i = 0; i < bits; i++) {
            G(point) next;
            G(load)(&next, bit_sums, first + i);
            if (i % 2 == 1) {
                G(endomorphism)(&next.x, &next.x);
            } else {
                G(double)(&sum, &sum);
            }
            G(add)(&sum, &sum, &next);
        }
        G(store)(sums, item, &sum);
    }
}

// Whether each point of the curve, of two `coordinates` or three, lies in the subgroup.
KERNEL(G(check_subgroup))(u32 count, GLOBAL u8* statuses, GLOBAL const fp_stored* points,
                          u32 coordinates) {
    FOR_EACH_ITEM (item, count) {
        G(point) point;
        G(load_either)(&point, points, item, coordinates);
        const mask unwritten = F(is_zero)(&point.y) & F(is_zero)(&point.z);
        const word status = word_select(G(in_subgroup)(&point), word_of(STATUS_VALID),
                                        word_of(STATUS_NOT_IN_SUBGROUP));
        word_store_byte(statuses, item, word_select(unwritten, word_of(STATUS_UNWRITTEN), status));
    }
}
