// Squares and powers in the cyclotomic subgroup: the elements of order dividing p^4 - p^2 + 1.
//
// With s = w^3, write f = A + B w + C w^2 over Fp4 = Fp2[s]. Granger and Scott (PKC 2010) give
//   f^2 = (3A^2 - 2 conj A) + (3s C^2 + 2 conj B) w + (3B^2 - 2 conj C) w^2.
// The new B and C do not depend on A, and A can be recovered from them (Karabina, 2013).
#pragma once

#include "field/batch_inverse.h"
#include "field/fp12.h"

// (r0 + r1 s) = (a0 + a1 s)^2: three squares and two reductions in Fp2.
OUTLINE void fp4_sqr(fp2* r0, fp2* r1, const fp2* a0, const fp2* a1) {
    fp2 sum;
    fp2_wide low;
    fp2_wide high;
    fp2_wide cross;
    fp2_add(&sum, a0, a1);
    fp2_sqr_wide(&cross, &sum);
    fp2_sqr_wide(&low, a0);
    fp2_sqr_wide(&high, a1);
    fp2_wide_sub_both(&cross, &low, &high);
    fp2_reduce(r1, &cross);
    fp2_wide_add_xi_times(&low, &low, &high);
    fp2_reduce(r0, &low);
}

// a = 3t + 2a, or 3t - 2a. Since a feeds itself with no product, it is settled here.
INLINE void fp_granger_scott_step(fp* a, const fp* t, bool add) {
    fp sum;
    if (add) {
        fp_add(&sum, t, a);
    } else {
        fp_sub(&sum, t, a);
    }
    fp_add(&sum, &sum, &sum);
    fp_add(&sum, &sum, t);
    fp_settle(&sum);
    *a = sum;
}

OUTLINE void fp2_granger_scott_step(fp2* a, const fp2* t, bool add) {
    fp_granger_scott_step(&a->c0, &t->c0, add);
    fp_granger_scott_step(&a->c1, &t->c1, add);
}

// Squares f's B = (c1.c0, c0.c2) and C = (c0.c1, c1.c2), and leaves its A stale.
OUTLINE void compressed_sqr(fp12* f) {
    fp2 b0;
    fp2 b1;
    fp2 c0;
    fp2 c1;
    fp4_sqr(&b0, &b1, &f->c1.c0, &f->c0.c2);
    fp4_sqr(&c0, &c1, &f->c0.c1, &f->c1.c2);
    fp2_mul_by_xi(&c1, &c1);
    fp2_granger_scott_step(&f->c1.c0, &c1, true);
    fp2_granger_scott_step(&f->c0.c2, &c0, false);
    fp2_granger_scott_step(&f->c0.c1, &b0, false);
    fp2_granger_scott_step(&f->c1.c2, &b1, true);
}

// f = f^2.
OUTLINE void cyclotomic_sqr(fp12* f) {
    fp2 a0;
    fp2 a1;
    fp4_sqr(&a0, &a1, &f->c0.c0, &f->c1.c1);
    fp2_granger_scott_step(&f->c0.c0, &a0, false);
    fp2_granger_scott_step(&f->c1.c1, &a1, true);
    compressed_sqr(f);
}

// Recovers A in each of 0 < count <= SEGMENT_LIMIT values, with one inversion (Karabina, theorem
// 3.1):
//   A1 = (xi C1^2 + 3 C0^2 - 2 B1) / 4 B0, or 2 C0 C1 / B1 where B0 = 0
//   A0 = xi (2 A1^2 + B0 C1 - 3 B1 C0) + 1
OUTLINE void decompress(fp12* values, u32 count) {
    fp2 denominators[SEGMENT_LIMIT];
    fp2 s;
    fp2 t;
    for (u32 i = 0; i < count; i++) {
        fp12* f = &values[i];
        const mask degenerate = fp2_is_zero(&f->c1.c0);
        fp2_mul_by_xi(&s, &f->c1.c2);
        fp2_scale(&t, &f->c0.c1, 3);
        fp2_sum_of_products(&s, &s, &f->c1.c2, &t, &f->c0.c1);
        fp2_add(&t, &f->c0.c2, &f->c0.c2);
        fp2_sub(&f->c1.c1, &s, &t);
        fp2_scale(&denominators[i], &f->c1.c0, 4);
        if (any_lane(degenerate)) {
            fp2_mul(&t, &f->c0.c1, &f->c1.c2);
            fp2_add(&t, &t, &t);
            fp2_move_if(&f->c1.c1, &t, degenerate);
            fp2_move_if(&denominators[i], &f->c0.c2, degenerate);
        }
    }

    // A denominator is zero only for f = 1. Its numerator is zero too, so A = 1 comes out right.
    mask is_one[SEGMENT_LIMIT];
    fp2_invert_batch(denominators, is_one, count);

    for (u32 i = 0; i < count; i++) {
        fp12* f = &values[i];
        fp2_mul(&f->c1.c1, &f->c1.c1, &denominators[i]);
        fp2_scale(&t, &f->c0.c2, 3);
        fp2_difference_of_products(&s, &f->c1.c0, &f->c1.c2, &t, &f->c0.c1);
        fp2_sqr(&t, &f->c1.c1);
        fp2_add(&s, &s, &t);
        fp2_add(&s, &s, &t);
        fp2_mul_by_xi(&s, &s);
        fp2_set_one(&t);
        fp2_add(&f->c0.c0, &s, &t);
        fp_settle(&f->c0.c0.c0);
        fp_settle(&f->c0.c0.c1);
    }
}

// product *= f^sign, for a sign of +-1; `started` says whether there is a product yet.
OUTLINE void cyclotomic_accumulate(fp12* product, bool* started, const fp12* f, int sign) {
    fp12 factor = *f;
    if (sign < 0) {
        fp12_conjugate(&factor, &factor);
    }
    if (*started) {
        fp12_mul(product, product, &factor);
    } else {
        *product = factor;
    }
    *started = true;
}

// r = f^n, where `digits` spells n > 0 in signed binary, lowest first.
//
// The squares are compressed through the first `compressed_length` digits. The last of these must
// be non-zero, and at most U_COMPRESSED_TERMS may be.
OUTLINE void cyclotomic_power(fp12* r, const fp12* f, CONSTANT i8* digits, int length,
                              int compressed_length) {
    fp12 square = *f;
    bool started = false;
    if (compressed_length > 0) {
        fp12 terms[U_COMPRESSED_TERMS > 0 ? U_COMPRESSED_TERMS : 1];
        u32 count = 0;
        for (int i = 0; i < compressed_length; i++) {
            if (i > 0) {
                compressed_sqr(&square);
            }
            if (digits[i] != 0) {
                terms[count++] = square;
            }
        }
        decompress(terms, count);
        count = 0;
        for (int i = 0; i < compressed_length; i++) {
            if (digits[i] != 0) {
                cyclotomic_accumulate(r, &started, &terms[count++], digits[i]);
            }
        }
        square = terms[count - 1];
    }
    for (int i = compressed_length; i < length; i++) {
        if (i > 0) {
            cyclotomic_sqr(&square);
        }
        if (digits[i] != 0) {
            cyclotomic_accumulate(r, &started, &square, digits[i]);
        }
    }
}

// r = f^u.
INLINE void cyclotomic_power_u(fp12* r, const fp12* f) {
    cyclotomic_power(r, f, U_DIGITS, U_LENGTH, U_COMPRESSED_LENGTH);
    if (U_IS_NEGATIVE) {
        fp12_conjugate(r, r);
    }
}
