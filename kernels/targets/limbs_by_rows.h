// Products and Montgomery reduction, built from limbs_add_row(). R is 2^(LIMB_BITS * LIMBS).
#pragma once

// Drops the lowest limb of `window`, and brings `top` in as its highest.
INLINE void limbs_slide(limb* window, limb top) {
    UNROLL
    for (int i = 0; i + 1 < LIMBS; i++) {
        window[i] = window[i + 1];
    }
    window[LIMBS - 1] = top;
}

// (lower, window) = a * b + addend. The addend has LIMBS limbs; it may be null, or `lower` itself.
INLINE void limbs_mul_rows(limb* lower, limb* window, const limb* a, const limb* b,
                           const limb* addend) {
    UNROLL
    for (int i = 0; addend && i < LIMBS; i++) {
        window[i] = addend[i];
    }
    UNROLL_ROWS
    for (int i = 0; i < LIMBS; i++) {
        const limb top =
            i == 0 && !addend ? limbs_set_row(window, a, b[i]) : limbs_add_row(window, a, b[i]);
        lower[i] = window[0];
        limbs_slide(window, top);
    }
}

// The same, in 2 * LIMBS limbs.
INLINE void limbs_mul_add(limb* product, const limb* a, const limb* b, const limb* addend) {
    limb window[LIMBS];
    limbs_mul_rows(product, window, a, b, addend);
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        product[LIMBS + i] = window[i];
    }
}

INLINE void limbs_mul(limb* product, const limb* a, const limb* b) {
    limbs_mul_add(product, a, b, 0);
}

// r = wide / R mod p, and at most p more than the quotient itself. Returns the carry out of r.
INLINE limb limbs_reduce(limb* r, const limb* wide) {
    PRIVATE_CONSTANT(p, MODULUS);
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r[i] = wide[i];
    }
    UNROLL_ROWS
    for (int i = 0; i < LIMBS; i++) {
        limbs_slide(r, limbs_add_row(r, p.limbs, r[0] * MONTGOMERY_FACTOR));
    }
    return limbs_add(r, wide + LIMBS, 0);
}

// r = a * b / R mod p, below 2p. Needs a b < pR, a + p < R, and r apart from both.
INLINE void limbs_mul_reduce(limb* r, const limb* a, const limb* b) {
    PRIVATE_CONSTANT(p, MODULUS);
    UNROLL_ROWS
    for (int i = 0; i < LIMBS; i++) {
        // The running value stays below a + p < R, so the two overflows sum within a limb.
        const limb top = i == 0 ? limbs_set_row(r, a, b[i]) : limbs_add_row(r, a, b[i]);
        limbs_slide(r, top + limbs_add_row(r, p.limbs, r[0] * MONTGOMERY_FACTOR));
    }
}

#ifdef HAS_LIMBS_SQR
INLINE void limbs_sqr_reduce(limb* r, const limb* a) {
    limb square[2 * LIMBS];
    limbs_sqr(square, a);
    limbs_reduce(r, square);
}
#else
INLINE void limbs_sqr(limb* product, const limb* a) {
    limbs_mul(product, a, a);
}

INLINE void limbs_sqr_reduce(limb* r, const limb* a) {
    limbs_mul_reduce(r, a, a);
}
#endif
