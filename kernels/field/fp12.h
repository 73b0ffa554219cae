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

// An assignment would take the whole value through a GPU's registers at once.
OUTLINE void fp12_copy(fp12* r, const fp12* a) {
    NO_UNROLL
    for (u32 k = 0; k < 6; k++) {
        *fp12_coefficient(r, k) = *fp12_coefficient((fp12*)a, k);
    }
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

OUTLINE void fp12_set_zero_if(fp12* r, mask lanes) {
    fp2 zero;
    fp2_set_zero(&zero);
    for (u32 k = 0; k < 6; k++) {
        fp2_move_if(fp12_coefficient(r, k), &zero, lanes);
    }
}

OUTLINE void fp12_settle(fp12* a) {
    for (u32 k = 0; k < 6; k++) {
        fp2_settle(fp12_coefficient(a, k));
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

// r = a^(p^6), which in the cyclotomic subgroup is 1 / a.
OUTLINE void fp12_conjugate(fp12* r, const fp12* a) {
    r->c0 = a->c0;
    fp6_neg(&r->c1, &a->c1);
}

// 18M, as (shared + a1 (v b1 - b0)) + (shared + a0 (b1 - b0)) w, with shared = (a0 + a1) b0.
OUTLINE void fp12_mul(fp12* r, const fp12* a, const fp12* b) {
    fp6 s;
    fp6 t;
    fp6_wide shared;
    fp6_add(&s, &a->c0, &a->c1);
    fp6_mul_wide(&shared, &s, &b->c0);
    fp6_v_times_minus(&s, &b->c1, &b->c0);
    fp6_sub(&t, &b->c1, &b->c0);
    fp6_mul_add(&s, &a->c1, &s, &shared);
    fp6_mul_add(&r->c1, &a->c0, &t, &shared);
    r->c0 = s;
}

// 12M, as ((a0 + v a1)(a0 + a1) - (1 + v) a0 a1) + 2 a0 a1 w. Returns magnitudes 8 and 4.
OUTLINE void fp12_sqr(fp12* r, const fp12* a) {
    fp6 sum;
    fp6 twisted_sum;
    fp6_add(&sum, &a->c0, &a->c1);
    fp6_add_v_times(&twisted_sum, &a->c0, &a->c1);
    fp6_mul(&sum, &twisted_sum, &sum);
    fp6* cross = &r->c1;
    fp6_mul(cross, &a->c0, &a->c1);
    fp2_mul_by_xi(&r->c0.c0, &cross->c2);
    fp2_sub_both(&r->c0.c0, &sum.c0, &cross->c0, &r->c0.c0);
    fp2_sub_both(&r->c0.c1, &sum.c1, &cross->c1, &cross->c0);
    fp2_sub_both(&r->c0.c2, &sum.c2, &cross->c2, &cross->c1);
    fp6_add(&r->c1, cross, cross);
}

// r = 1 / a, and zero for zero: (a0 - a1 w) / (a0^2 - v a1^2).
OUTLINE void fp12_invert(fp12* r, const fp12* a) {
    fp6 negated;
    fp6 norm;
    fp6_wide square;
    fp6_neg(&negated, &a->c1);
    fp2_mul_by_xi(&norm.c0, &negated.c2);
    norm.c1 = negated.c0;
    norm.c2 = negated.c1;
    fp6_mul_wide(&square, &a->c0, &a->c0);
    fp6_mul_add(&norm, &norm, &a->c1, &square);
    fp6_invert(&norm, &norm);
    fp6_mul(&r->c0, &a->c0, &norm);
    fp6_mul(&r->c1, &negated, &norm);
}

// r = a^(p^power), for a power of 1, 2 or 3. The coefficient of w^k is conjugated `power` times,
// and multiplied by w^(k (p^power - 1)).
OUTLINE void fp12_frobenius(fp12* r, const fp12* a, u32 power) {
    fp12_copy(r, a);
    for (u32 k = 0; k < 6; k++) {
        fp2* coefficient = fp12_coefficient(r, k);
        if (power % 2 == 1) {
            fp2_conjugate(coefficient, coefficient);
        }
        fp2_mul_constant(coefficient, coefficient, &FROBENIUS[2 * (6 * (power - 1) + k)]);
    }
}
