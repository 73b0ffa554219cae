// A template for field/each_field.h.

typedef struct {
    G(affine) point;
    FIELD image_x; // of [lambda] point
    word bits[8];
    mask active;
} G(randomized_term);

// sum += [a + b lambda] point, for bits a and b. As 1 + lambda = -lambda^2, each multiple is
// affine at no cost: (x, y), (wx, y) or (w^2 x, -y), where 1 + w + w^2 = 0.
OUTLINE void G(add_randomized_digit)(G(point)* sum, const G(randomized_term)* term, mask a,
                                     mask b) {
    G(affine) addend = term->point;
    FIELD t;
    F(move_if)(&addend.x, &term->image_x, b);
    F(add)(&t, &term->point.x, &term->image_x);
    F(neg)(&t, &t);
    F(move_if)(&addend.x, &t, a & b);
    F(neg)(&t, &addend.y);
    F(move_if)(&addend.y, &t, a & b);

    const mask wanted = term->active & (a | b);
    if (any_lane(wanted)) {
        G(point) next;
        G(add_affine)(&next, sum, &addend);
        G(move_if)(sum, &next, wanted);
    }
}

// The sum over each segment of [randomizer of a row] points[i], from affine points to projective
// ones. A segment's addends, which are pairs (i, row), share the doublings. A point's part outside
// the subgroup stays outside it.
KERNEL(G(randomized_sum))(u32 count, GLOBAL fp_stored* sums, GLOBAL const fp_stored* points,
                          GLOBAL const u32* addends, GLOBAL const u32* offsets,
                          GLOBAL const u32* order, randomizer_seed seed, u32 security_bits) {
    FOR_EACH_ITEM (turn, count) {
        const word item = word_load(order, turn);
        const segment rows = segment_of(offsets, item);
        G(randomized_term) terms[SEGMENT_LIMIT];
        G(point) sum;
        G(set_infinity)(&sum);
        for (u32 j = 0; j < rows.longest; j++) {
            G(randomized_term)* term = &terms[j];
            G(affine_load)(&term->point, points, word_load(addends, 2 * segment_row(&rows, j)));
            G(endomorphism)(&term->image_x, &term->point.x);
            draw_randomizer(term->bits, &seed, word_load(addends, 2 * segment_row(&rows, j) + 1));
            term->active = segment_has(&rows, j) & ~G(affine_is_infinity)(&term->point);

            // The forced bit. An unwritten point makes the sum unwritten here, for good.
            G(point) next;
            G(add_any_affine)(&next, &sum, &term->point);
            G(move_if)(&sum, &next, segment_has(&rows, j));
        }
        for (u32 bit = 0; bit < security_bits; bit += 2) {
            G(double)(&sum, &sum);
            for (u32 j = 0; j < rows.longest; j++) {
                const word bits = terms[j].bits[bit / 32] >> (bit % 32);
                G(add_randomized_digit)(&sum, &terms[j], word_bit(bits, 0), word_bit(bits, 1));
            }
        }
        G(store)(sums, item, &sum);
    }
}

// The same sums by Horner's rule, from security_bits + 1 projective points an item: for each secret
// bit, the sum of the points whose scalars have it, and then the sum of all, for the forced bit.
KERNEL(G(weigh_bit_sums))(u32 count, GLOBAL fp_stored* sums, GLOBAL const fp_stored* bit_sums,
                          u32 security_bits) {
    FOR_EACH_ITEM (item, count) {
        const word first = item * (security_bits + 1);
        G(point) sum;
        G(load)(&sum, bit_sums, first + security_bits);
        for (u32 bit = 0; bit < security_bits; bit++) {
            G(point) next;
            G(load)(&next, bit_sums, first + bit);
            if (bit % 2 == 0) {
                G(double)(&sum, &sum);
            } else {
                G(endomorphism)(&next.x, &next.x);
            }
            G(add)(&sum, &sum, &next);
        }
        G(store)(sums, item, &sum);
    }
}
