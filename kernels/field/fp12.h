// Fp12 = Fp6[w] / (w^2 - v), so that w^6 = xi. The halves c0 and c1 hold the coefficients of
// (1, w^2, w^4) and (w, w^3, w^5), and memory holds them in that order.
// Costs are in wide products of Fp2 (M); each function reduces six times.
#pragma once

#include "field/fp6.h"

typedef struct {
    fp6 c0, c1;
} fp12;

OUTLINE void fp12_set_one(fp12* r) {
    fp2_set_one(&r->c0.c0);
    fp2_set_zero(&r->c0.c1);
    fp2_set_zero(&r->c0.c2);
    fp2_set_zero(&r->c1.c0);
    fp2_set_zero(&r->c1.c1);
    fp2_set_zero(&r->c1.c2);
}

// The k-th Fp2 coefficient in memory order.
INLINE fp2* fp12_coefficient(fp12* a, u32 k) {
    fp6* part = k < 3 ? &a->c0 : &a->c1;
    return k % 3 == 0 ? &part->c0 : k % 3 == 1 ? &part->c1 : &part->c2;
}

OUTLINE void fp12_load(fp12* r, GLOBAL const fp_stored* array, word index) {
    for (u32 k = 0; k < 6; k++) {
        fp2_load(fp12_coefficient(r, k), array, 6 * index + k);
    }
}

OUTLINE void fp12_store(GLOBAL fp_stored* array, word index, const fp12* a) {
    for (u32 k = 0; k < 6; k++) {
        fp2_store(array, 6 * index + k, fp12_coefficient((fp12*)a, k));
    }
}

OUTLINE void fp12_move_if(fp12* r, const fp12* a, mask lanes) {
    for (u32 k = 0; k < 6; k++) {
        fp2_move_if(fp12_coefficient(r, k), fp12_coefficient((fp12*)a, k), lanes);
    }
}

// Whether a lies in Fp2.
OUTLINE mask fp12_is_constant(const fp12* a) {
    return fp2_is_zero(&a->c0.c1) & fp2_is_zero(&a->c0.c2) & fp2_is_zero(&a->c1.c0) &
           fp2_is_zero(&a->c1.c1) & fp2_is_zero(&a->c1.c2);
}

INLINE mask fp12_is_zero(const fp12* a) {
    return fp2_is_zero(&a->c0.c0) & fp12_is_constant(a);
}

INLINE mask fp12_is_one(const fp12* a) {
    fp2 one;
    fp2_set_one(&one);
    return fp2_equal(&a->c0.c0, &one) & fp12_is_constant(a);
}

// r = a^(p^6), which in the cyclotomic subgroup is 1 / a. The magnitude grows by 2.
OUTLINE void fp12_conjugate(fp12* r, const fp12* a) {
    r->c0 = a->c0;
    fp6_neg(&r->c1, &a->c1);
}

// Karatsuba's last step, from low = a0 b0, high = a1 b1 and sums = (a0 + a1)(b0 + b1).
// Overwrites low and sums.
OUTLINE void fp12_from_karatsuba(fp12* r, fp6_wide* low, const fp6_wide* high, fp6_wide* sums) {
    fp6_wide_sub_both(sums, low, high);
    fp6_reduce(&r->c1, sums);
    fp6_wide_add_v_times(low, low, high);
    fp6_reduce(&r->c0, low);
}

// 18M.
OUTLINE void fp12_mul(fp12* r, const fp12* a, const fp12* b) {
    fp6 a_sum;
    fp6 b_sum;
    fp6_wide low;
    fp6_wide high;
    fp6_wide sums;
    fp6_add(&a_sum, &a->c0, &a->c1);
    fp6_add(&b_sum, &b->c0, &b->c1);
    fp6_mul_wide(&sums, &a_sum, &b_sum);
    fp6_mul_wide(&low, &a->c0, &b->c0);
    fp6_mul_wide(&high, &a->c1, &b->c1);
    fp12_from_karatsuba(r, &low, &high, &sums);
}

// 12M, as ((a0 + a1)(a0 + v a1) - (1 + v) a0 a1) + 2 a0 a1 w. Returns magnitude 4.
OUTLINE void fp12_sqr(fp12* r, const fp12* a) {
    fp6 sum;
    fp6 twisted_sum;
    fp6_wide cross;
    fp6_wide sums;
    fp6_wide surplus;
    fp6_add(&sum, &a->c0, &a->c1);
    fp6_add_v_times(&twisted_sum, &a->c0, &a->c1);
    fp6_mul_wide(&sums, &sum, &twisted_sum);
    fp6_mul_wide(&cross, &a->c0, &a->c1);
    fp6_wide_add_v_times(&surplus, &cross, &cross);
    fp6_wide_sub(&sums, &sums, &surplus);
    fp6_reduce(&r->c0, &sums);
    fp6_reduce(&r->c1, &cross);
    fp6_add(&r->c1, &r->c1, &r->c1);
}

// r = 1 / a, and zero for zero: (a0 - a1 w) / (a0^2 - v a1^2).
OUTLINE void fp12_invert(fp12* r, const fp12* a) {
    fp6 negated;
    fp6 norm;
    fp6_wide low;
    fp6_wide high;
    fp6_neg(&negated, &a->c1);
    fp6_mul_wide(&low, &a->c0, &a->c0);
    fp6_mul_wide(&high, &a->c1, &negated);
    fp6_wide_add_v_times(&low, &low, &high);
    fp6_reduce(&norm, &low);
    fp6_invert(&norm, &norm);
    fp6_mul_wide(&low, &a->c0, &norm);
    fp6_mul_wide(&high, &negated, &norm);
    fp6_reduce(&r->c0, &low);
    fp6_reduce(&r->c1, &high);
}

// r = a^(p^power), for a power of 1, 2 or 3. The coefficient of w^k is conjugated `power` times,
// and multiplied by w^(k (p^power - 1)).
OUTLINE void fp12_frobenius(fp12* r, const fp12* a, u32 power) {
    *r = *a;
    for (u32 k = 0; k < 6; k++) {
        fp2* coefficient = fp12_coefficient(r, k);
        if (power % 2 == 1) {
            fp2_conjugate(coefficient, coefficient);
        }
        fp2_mul_constant(coefficient, coefficient, &FROBENIUS[2 * (6 * (power - 1) + k)]);
    }
}
