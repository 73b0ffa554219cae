// Squares and powers in the cyclotomic subgroup: the elements of order dividing p^4 - p^2 + 1.
//
// With s = w^3, write f = A + B w + C w^2 over Fp4 = Fp2[s]. Granger and Scott (PKC 2010) give
//   f^2 = (3A^2 - 2 conj A) + (3s C^2 + 2 conj B) w + (3B^2 - 2 conj C) w^2.
// The new B and C do not depend on A, and A can be recovered from them (Karabina, 2013).
#pragma once

#include "field/batch_inverse.h"
#include "field/fp12.h"

// (a0 + a1 s)^2 = (both - (1 + xi) cross) + 2 cross s, for two products in Fp2.
typedef struct {
    fp2 cross; // a0 a1
    fp2 both;  // (a0 + a1)(a0 + xi a1)
} fp4_square;

OUTLINE void fp4_sqr(fp4_square* r, const fp2* a0, const fp2* a1) {
    fp2 sum;
    fp2 twisted_sum;
    fp2_mul_by_xi_trimmed(&twisted_sum, a1);
    fp2_add_inline(&twisted_sum, &twisted_sum, a0);
    fp2_add_inline(&sum, a0, a1);
    fp2_mul(&r->both, &twisted_sum, &sum);
    fp2_mul(&r->cross, a0, a1);
}

// a = 3t - 2a. Since a feeds itself with no product, it is settled here.
INLINE void granger_scott_real(fp* a, const fp* both, const fp* cross, const fp* xi_cross) {
    fp t;
    fp sum;
    fp_sub(&t, both, cross);
    fp_sub(&t, &t, xi_cross);
    fp_sub(&sum, &t, a);
    fp_add(&sum, &sum, &sum);
    fp_add(&sum, &sum, &t);
    fp_settle(&sum);
    *a = sum;
}

// a = 3 (2 cross) + 2a, settled.
INLINE void granger_scott_imaginary(fp* a, const fp* cross) {
    fp sum;
    fp_scale(&sum, cross, 3);
    fp_add(&sum, &sum, a);
    fp_add(&sum, &sum, &sum);
    fp_settle(&sum);
    *a = sum;
}

// real = 3 t0 - 2 real, and imaginary = 3 t1 + 2 imaginary, for the square t0 + t1 s. If `wrap` is
// set, xi t1 takes the place of t1.
OUTLINE void granger_scott_step(fp2* real, fp2* imaginary, const fp4_square* t, bool wrap) {
    HELD(const fp2) cross = t->cross;
    fp2 xi_cross;
    fp2_mul_by_xi_inline(&xi_cross, &cross);
    granger_scott_real(&real->c0, &t->both.c0, &cross.c0, &xi_cross.c0);
    granger_scott_real(&real->c1, &t->both.c1, &cross.c1, &xi_cross.c1);
    if (!wrap) {
        xi_cross = cross;
    }
    granger_scott_imaginary(&imaginary->c0, &xi_cross.c0);
    granger_scott_imaginary(&imaginary->c1, &xi_cross.c1);
}

// Squares f's B = (c1.c0, c0.c2) and C = (c0.c1, c1.c2), and leaves its A stale.
OUTLINE void compressed_sqr(fp12* f) {
    fp4_square b;
    fp4_square c;
    fp4_sqr(&b, &f->c1.c0, &f->c0.c2);
    fp4_sqr(&c, &f->c0.c1, &f->c1.c2);
    granger_scott_step(&f->c0.c1, &f->c1.c2, &b, false);
    granger_scott_step(&f->c0.c2, &f->c1.c0, &c, true);
}

// Whether f^(p^4) f = f^(p^2), as for every value in GT.
OUTLINE mask in_cyclotomic_subgroup(const fp12* f) {
    fp12 left;
    fp12 right;
    fp12_frobenius(&right, f, 2);
    fp12_frobenius(&left, &right, 2);
    fp12_mul(&left, &left, f);
    mask equal = mask_of(true);
    for (u32 k = 0; k < 6; k++) {
        equal &= fp2_equal(fp12_coefficient(&left, k), fp12_coefficient(&right, k));
    }
    return equal;
}

// f = f^2.
OUTLINE void cyclotomic_sqr(fp12* f) {
    fp4_square a;
    fp4_sqr(&a, &f->c0.c0, &f->c1.c1);
    granger_scott_step(&f->c0.c0, &f->c1.c1, &a, false);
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

// product *= f, or 1 / f for a negative sign; `started` says whether there is a product yet.
OUTLINE void cyclotomic_accumulate(fp12* product, bool* started, const fp12* f, int sign) {
    fp12 inverse;
    if (sign < 0) {
        fp12_conjugate(&inverse, f);
        f = &inverse;
    }
    if (*started) {
        fp12_mul(product, product, f);
    } else {
        fp12_copy(product, f);
    }
    *started = true;
}

#if U_COMPRESSED_LENGTH > 0
// r = f^|u|, for a u with few digits that are not zero. The squares are compressed through the
// first U_COMPRESSED_LENGTH digits, of which U_COMPRESSED_TERMS are not zero, the last among them.
OUTLINE void compressed_power_u(fp12* r, const fp12* f) {
    fp12 square;
    fp12 terms[U_COMPRESSED_TERMS];
    u32 count = 0;
    fp12_copy(&square, f);
    for (int i = 0; i < U_COMPRESSED_LENGTH; i++) {
        if (i > 0) {
            compressed_sqr(&square);
        }
        if (U_DIGITS[i] != 0) {
            fp12_copy(&terms[count++], &square);
        }
    }
    decompress(terms, count);

    bool started = false;
    count = 0;
    for (int i = 0; i < U_LENGTH; i++) {
        if (i >= U_COMPRESSED_LENGTH) {
            cyclotomic_sqr(&terms[count - 1]);
        } else if (U_DIGITS[i] != 0) {
            count++;
        }
        if (U_DIGITS[i] != 0) {
            cyclotomic_accumulate(r, &started, &terms[count - 1], U_DIGITS[i]);
        }
    }
}
#endif

// r = f^n, where `digits` spells n > 0, lowest first. Each is zero, or odd and between -8 and 8.
OUTLINE void cyclotomic_power(fp12* r, const fp12* f, CONSTANT i8* digits, int length) {
    fp12 odd_powers[4];
    fp12_copy(&odd_powers[0], f);
    fp12_copy(r, f);
    cyclotomic_sqr(r);
    for (int k = 1; k < 4; k++) {
        fp12_mul(&odd_powers[k], &odd_powers[k - 1], r);
    }

    bool started = false;
    for (int i = length - 1; i >= 0; i--) {
        if (started) {
            cyclotomic_sqr(r);
        }
        if (digits[i] != 0) {
            const int size = digits[i] < 0 ? -digits[i] : digits[i];
            cyclotomic_accumulate(r, &started, &odd_powers[size / 2], digits[i]);
        }
    }
}

// r = f^u.
INLINE void cyclotomic_power_u(fp12* r, const fp12* f) {
#if U_COMPRESSED_LENGTH > 0
    compressed_power_u(r, f);
#else
    cyclotomic_power(r, f, U_WINDOW_DIGITS, U_WINDOW_LENGTH);
#endif
    if (U_IS_NEGATIVE) {
        fp12_conjugate(r, r);
    }
}
