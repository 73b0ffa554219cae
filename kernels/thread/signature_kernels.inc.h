// A template for field/each_field.h.

// Expanded messages to projective points in the subgroup.
KERNEL(G(map_rows))(u32 count, GLOBAL fp_stored* points, GLOBAL const u32* uniform) {
    FOR_EACH_ITEM (item, count) {
        G(point) point;
        G(from_uniform)(&point, uniform, item);
        G(store)(points, item, &point);
    }
}

typedef struct {
    G(affine) point;
    FIELD image_x; // of [lambda] point
    word bits[8];
    mask active;
} G(blinded_term);

// sum += [a + b lambda] point, for bits a and b. As 1 + lambda = -lambda^2, each multiple is
// affine at no cost: (x, y), (wx, y) or (w^2 x, -y), where 1 + w + w^2 = 0.
OUTLINE void G(add_blinded_digit)(G(point)* sum, const G(blinded_term)* term, mask a, mask b) {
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

// The sum over each segment of [scalar of row i] points[i], from affine points of the subgroup to
// projective ones. The rows share the doublings.
//
// A scalar is 2^n + a + b lambda, where a and b are n = security_bits / 2 secret bits each. Its
// norm a^2 - ab + b^2 is far below r, so different (a, b) give different scalars modulo r. The
// forced bit keeps the scalar from zero whatever the secret bits are.
KERNEL(G(blinded_sum))(u32 count, GLOBAL fp_stored* sums, GLOBAL const fp_stored* points,
                       GLOBAL const u32* offsets, blinding_seed seed, u32 security_bits) {
    FOR_EACH_ITEM (item, count) {
        const segment rows = segment_of(offsets, item);
        G(blinded_term) terms[SEGMENT_LIMIT];
        G(point) sum;
        G(set_infinity)(&sum);
        for (u32 j = 0; j < rows.longest; j++) {
            G(blinded_term)* term = &terms[j];
            G(affine_load)(&term->point, points, segment_row(&rows, j));
            G(endomorphism)(&term->image_x, &term->point.x);
            blinding_bits(term->bits, &seed, segment_row(&rows, j));
            term->active = segment_has(&rows, j) & ~G(affine_is_infinity)(&term->point);
            G(add_blinded_digit)(&sum, term, mask_of(true), mask_of(false)); // the forced bit
        }
        for (u32 bit = 0; bit < security_bits; bit += 2) {
            G(double)(&sum, &sum);
            for (u32 j = 0; j < rows.longest; j++) {
                const word bits = terms[j].bits[bit / 32] >> (bit % 32);
                G(add_blinded_digit)(&sum, &terms[j], word_bit(bits, 0), word_bit(bits, 1));
            }
        }
        G(store)(sums, item, &sum);
    }
}
