// Square roots and signs in Fp and Fp2, for p = 3 mod 4 and i^2 = -1.
#pragma once

#include "field/fp2.h"

// r = a^((p - 3) / 4). So r^2 a is 1 for a square, -1 for a non-square, and 0 for zero.
//
// A step of the chain is (to, from, squarings, factor): powers[to] becomes powers[from], squared so
// many times, and multiplied by powers[factor] if there is such a slot.
OUTLINE void fp_inverse_root(fp* r, const fp* a) {
    fp powers[ROOT_SLOTS];
    fp power = *a;
    powers[0] = power;
    for (int i = 0; i < ROOT_CHAIN_STEPS; i++) {
        CONSTANT u8* step = &ROOT_CHAIN[4 * i];
        fp_sqr_times(&power, &powers[step[1]], step[2]);
        if (step[3] < ROOT_SLOTS) {
            fp_mul(&power, &power, &powers[step[3]]);
        }
        powers[step[0]] = power;
    }
    *r = power;
}

// RFC 9380's sqrt_ratio (appendix F.2.1.2), for v != 0: returns whether u / v is a square, with
// r^2 = u / v if it is, and r^2 = Z u / v if not. Z is a non-square: that of the hash to G1, if it
// has one.
OUTLINE mask fp_sqrt_ratio(fp* r, const fp* u, const fp* v) {
    fp uv;
    fp root;
    fp t;
    fp_mul(&uv, u, v);
    fp_inverse_root(&root, &uv);
    fp_mul(&root, &root, u); // root^2 = +-u / v

    fp_sqr(&t, &root);
    fp_mul(&t, &t, v);
    const mask is_square = fp_equal(&t, u);
    fp_mul_constant(r, &root, G1_ROOT_OF_MINUS_Z);
    fp_move_if(r, &root, is_square);
    return is_square;
}

// The same in Fp2, with G2_NON_SQUARE for Z, for two powers in Fp.
//
// Write u / v = a / n, with n the norm of v. If (x0 + x1 i)^2 = a / n, then n x0^2 is one of
// (a0 +- sqrt(norm(a))) / 2, and -n x1^2 is the other. Either of them gives both x0 and x1.
OUTLINE mask fp2_sqrt_ratio(fp2* r, const fp2* u, const fp2* v) {
    fp2 a;
    fp2 other;
    fp n;
    fp norm;
    fp root;
    fp t;
    fp2_conjugate(&a, v);
    fp2_mul(&a, &a, u);
    fp2_norm(&n, v);

    // a is a square if its norm is. If not, go on with Z a, whose norm's root is a known multiple.
    fp2_norm(&norm, &a);
    fp_inverse_root(&root, &norm);
    fp_mul(&root, &root, &norm);
    fp_sqr(&t, &root);
    const mask is_square = fp_equal(&t, &norm);
    fp2_mul_constant(&other, &a, G2_NON_SQUARE);
    fp2_move_if(&a, &other, ~is_square);
    fp_mul_constant(&t, &root, G2_ROOT_OF_MINUS_NORM_Z);
    fp_move_if(&root, &t, ~is_square);

    // delta = (a0 + root) / 2. If that is zero, then a1 = 0, and the other choice is a0.
    fp delta;
    fp_add(&delta, &a.c0, &root);
    fp_mul_constant(&delta, &delta, &FIELD_HALF);
    fp_move_if(&delta, &a.c0, fp_is_zero(&delta));

    // With t^2 delta n = 1, the root is x = (delta + a1 i / 2) t. With -1, it is i x.
    fp2 x;
    fp_mul(&n, &n, &delta);
    fp_inverse_root(&t, &n);
    x.c0 = delta;
    fp_mul_constant(&x.c1, &a.c1, &FIELD_HALF);
    fp2_mul_by_fp(&x, &x, &t);
    fp_neg(&r->c0, &x.c1);
    r->c1 = x.c0;

    fp one;
    fp_set_one(&one);
    fp_sqr(&t, &t);
    fp_mul(&t, &t, &n);
    fp2_move_if(r, &x, fp_equal(&t, &one));
    return is_square;
}

// RFC 9380's sgn0 (section 4.1).
OUTLINE mask fp_is_odd(const fp* a) {
    word words[FIELD_WORDS];
    fp_to_words(words, a);
    return word_bit(words[0], 0);
}

INLINE mask fp2_is_odd(const fp2* a) {
    return fp_is_odd(&a->c0) | (fp_is_zero(&a->c0) & fp_is_odd(&a->c1));
}

// Zcash's sign: whether a > -a as integers, comparing c1 first. That is when 2a wraps around p.
OUTLINE mask fp_is_larger(const fp* a) {
    fp twice;
    fp_add(&twice, a, a);
    return fp_is_odd(&twice);
}

INLINE mask fp2_is_larger(const fp2* a) {
    return fp_is_larger(&a->c1) | (fp_is_zero(&a->c1) & fp_is_larger(&a->c0));
}
