// A template for field/each_field.h.

// Bytes to affine points and statuses. A bad row's point is infinity. With `has_roots`, each
// point's y already holds what the `shared` layout's G(find_roots) gave.
KERNEL(G(decode_rows))(u32 count, GLOBAL fp_stored* points, GLOBAL u8* statuses,
                       GLOBAL const u8* bytes, u32 format, u32 skip_subgroup_check, u32 has_roots) {
    FOR_EACH_ITEM (item, count) {
        G(affine) point;
        FIELD root;
        if (has_roots != 0) {
            F(load)(&root, points, 2 * item + 1);
        }
        const word status = G(decode)(&point, bytes, item, format, skip_subgroup_check == 0,
                                      has_roots != 0 ? &root : 0);
        G(affine_store)(points, item, &point, ~word_equal(status, word_of(STATUS_VALID)));
        word_store_byte(statuses, item, status);
    }
}

// Affine points to bytes, and to statuses that tell infinity's zeros from those of lost work.
KERNEL(G(encode_rows))(u32 count, GLOBAL u8* bytes, GLOBAL u8* statuses,
                       GLOBAL const fp_stored* points, u32 format) {
    FOR_EACH_ITEM (item, count) {
        G(affine) point;
        G(affine_load)(&point, points, item);
        G(encode)(bytes, item, &point, format);
        word_store_byte(statuses, item,
                        word_select(G(affine_is_unwritten)(&point), word_of(STATUS_UNWRITTEN),
                                    word_of(STATUS_VALID)));
    }
}

// Projective points to affine ones, with one inversion a segment. No segment may be empty.
KERNEL(G(normalize))(u32 count, GLOBAL fp_stored* affine, GLOBAL const fp_stored* projective,
                     GLOBAL const u32* offsets) {
    FOR_EACH_ITEM (item, count) {
        const segment rows = segment_of(offsets, item);
        FIELD inverses[SEGMENT_LIMIT];
        mask z_is_zero[SEGMENT_LIMIT];
        for (u32 j = 0; j < rows.longest; j++) {
            F(load)(&inverses[j], projective, 3 * segment_row(&rows, j) + 2);
        }
        F(invert_batch)(inverses, z_is_zero, rows.longest);
        for (u32 j = 0; j < rows.longest; j++) {
            G(point) point;
            G(affine) result;
            G(load)(&point, projective, segment_row(&rows, j));
            F(mul)(&result.x, &point.x, &inverses[j]);
            F(mul)(&result.y, &point.y, &inverses[j]);
            const mask at_infinity = z_is_zero[j] & ~F(is_zero)(&point.y); // and not unwritten
            G(affine_store)(affine, segment_row(&rows, j), &result, at_infinity);
        }
    }
}

// The marks of infinity and of an unwritten point have y = 0, so they stay.
INLINE void G(signed_load_y)(FIELD* y, GLOBAL const fp_stored* points, word index) {
    F(load)(y, points, 2 * (index & ~INDEX_NEGATES) + 1);
    if (any_lane(index & INDEX_NEGATES)) {
        FIELD negated;
        F(neg)(&negated, y);
        F(move_if)(y, &negated, ~word_is_zero(index & INDEX_NEGATES));
    }
}

INLINE void G(signed_load)(G(affine)* r, GLOBAL const fp_stored* points, word index) {
    F(load)(&r->x, points, 2 * (index & ~INDEX_NEGATES));
    G(signed_load_y)(&r->y, points, index);
}

INLINE void G(sum_segment)(G(point)* sum, const segment* rows, GLOBAL const fp_stored* points,
                           u32 coordinates, GLOBAL const u32* indices) {
    G(set_infinity)(sum);
    for (u32 j = 0; j < rows->longest; j++) {
        const word index = word_load(indices, segment_row(rows, j));
        G(point) next;
        if (coordinates == 2) {
            G(affine) addend;
            G(signed_load)(&addend, points, index);
            if (j == 0) {
                G(from_affine)(&next, &addend);
            } else {
                G(add_any_affine)(&next, sum, &addend);
            }
        } else {
            G(load)(&next, points, index);
            if (j > 0) {
                G(add)(&next, &next, sum);
            }
        }
        G(move_if)(sum, &next, segment_has(rows, j));
    }
}

// The projective sum of points[indices[i]] over each segment. The points have two `coordinates` or
// three. With two, an index may have INDEX_NEGATES.
KERNEL(G(sum))(u32 count, GLOBAL fp_stored* sums, GLOBAL const fp_stored* points, u32 coordinates,
               GLOBAL const u32* indices, GLOBAL const u32* offsets, GLOBAL const u32* order) {
    FOR_EACH_ITEM (turn, count) {
        const word item = word_load(order, turn);
        const segment rows = segment_of(offsets, item);
        G(point) sum;
        G(sum_segment)(&sum, &rows, points, coordinates, indices);
        G(store)(sums, item, &sum);
    }
}

// multiples[i] = [scalars[i]] points[step * i], from affine to projective. Scalars are big-endian,
// in SCALAR_BYTES. Not constant-time.
KERNEL(G(multiply))(u32 count, GLOBAL fp_stored* multiples, GLOBAL const fp_stored* points,
                    u32 step, GLOBAL const u8* scalars) {
    FOR_EACH_ITEM (item, count) {
        G(affine) base;
        G(point) table[16];
        G(affine_load)(&base, points, step * item);
        G(set_infinity)(&table[0]);
        G(from_affine)(&table[1], &base);
        for (int k = 2; k < 16; k++) {
            G(add)(&table[k], &table[k - 1], &table[1]);
        }

        G(point) sum = table[0];
        for (u32 i = 0; i < 2 * SCALAR_BYTES; i++) {
            const word byte = word_load_byte(scalars, item * SCALAR_BYTES + i / 2);
            const word digit = i % 2 == 0 ? byte >> 4 : byte & 15;
            G(point) addend = table[0];
            for (u32 k = 1; k < 16; k++) {
                if (any_lane(word_equal(digit, word_of(k)))) {
                    G(move_if)(&addend, &table[k], word_equal(digit, word_of(k)));
                }
            }
            for (int bit = 0; bit < 4; bit++) {
                G(double)(&sum, &sum);
            }
            G(add)(&sum, &sum, &addend);
        }
        G(store)(multiples, item, &sum);
    }
}
