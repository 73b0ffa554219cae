// Fp6 = Fp2[v] / (v^3 - xi). Costs are in wide products of Fp2 (M).
#pragma once

#include "field/fp2.h"

typedef struct {
    fp2 c0, c1, c2;
} fp6;

typedef struct {
    fp2_wide c0, c1, c2;
} fp6_wide;

INLINE void fp6_add(fp6* r, const fp6* a, const fp6* b) {
    fp2_add(&r->c0, &a->c0, &b->c0);
    fp2_add(&r->c1, &a->c1, &b->c1);
    fp2_add(&r->c2, &a->c2, &b->c2);
}

INLINE void fp6_sub(fp6* r, const fp6* a, const fp6* b) {
    fp2_sub(&r->c0, &a->c0, &b->c0);
    fp2_sub(&r->c1, &a->c1, &b->c1);
    fp2_sub(&r->c2, &a->c2, &b->c2);
}

INLINE void fp6_neg(fp6* r, const fp6* a) {
    fp2_neg(&r->c0, &a->c0);
    fp2_neg(&r->c1, &a->c1);
    fp2_neg(&r->c2, &a->c2);
}

// r = a + v * b. Here r must not be b.
INLINE void fp6_add_v_times(fp6* r, const fp6* a, const fp6* b) {
    fp2_xi_times_plus(&r->c0, &b->c2, &a->c0);
    fp2_add(&r->c1, &a->c1, &b->c0);
    fp2_add(&r->c2, &a->c2, &b->c1);
}

// r = v * a - b. Here r must not be a.
INLINE void fp6_v_times_minus(fp6* r, const fp6* a, const fp6* b) {
    fp2_xi_times_minus(&r->c0, &a->c2, &b->c0);
    fp2_sub(&r->c1, &a->c0, &b->c1);
    fp2_sub(&r->c2, &a->c1, &b->c2);
}

// r = a + b + c. The last may be null.
OUTLINE void fp6_reduce_sum(fp6* r, const fp6_wide* a, const fp6_wide* b, const fp6_wide* c) {
    fp2_reduce_sum(&r->c0, &a->c0, &b->c0, c ? &c->c0 : 0);
    fp2_reduce_sum(&r->c1, &a->c1, &b->c1, c ? &c->c1 : 0);
    fp2_reduce_sum(&r->c2, &a->c2, &b->c2, c ? &c->c2 : 0);
}

// a b = own + shared, in 6M. As in Fp2, Karatsuba's method is transposed:
//   c0 = (a0 + a2) b0    + (a1 + a2) xi b2 + a2 (xi b1 - b0 - xi b2)
//   c1 = (a1 + a2) xi b2 + (a0 + a1) b1    + a1 (b0 - b1 - xi b2)
//   c2 = (a0 + a1) b1    + (a0 + a2) b0    + a0 (b2 - b1 - b0)
// `shared` is the first column, which the second repeats. Takes magnitudes up to 16 and 6.
OUTLINE void fp6_mul_in_parts(fp6_wide* own, fp6_wide* shared, const fp6* a, const fp6* b) {
    fp2 xi_b2;
    fp2 t;
    fp2_mul_by_xi(&xi_b2, &b->c2);
    fp2_add(&t, &a->c0, &a->c2);
    fp2_mul_wide(&shared->c0, &t, &b->c0);
    fp2_add(&t, &a->c1, &a->c2);
    fp2_mul_wide(&shared->c1, &t, &xi_b2);
    fp2_add(&t, &a->c0, &a->c1);
    fp2_mul_wide(&shared->c2, &t, &b->c1);

    fp2_mul_by_xi(&t, &b->c1);
    fp2_sub_both(&t, &t, &b->c0, &xi_b2);
    fp2_add_product(&own->c0, &shared->c1, &a->c2, &t);
    fp2_sub_both(&t, &b->c0, &b->c1, &xi_b2);
    fp2_add_product(&own->c1, &shared->c2, &a->c1, &t);
    fp2_sub_both(&t, &b->c2, &b->c1, &b->c0);
    fp2_add_product(&own->c2, &shared->c0, &a->c0, &t);
}

OUTLINE void fp6_mul_wide(fp6_wide* r, const fp6* a, const fp6* b) {
    fp6_wide shared;
    fp6_mul_in_parts(r, &shared, a, b);
    fp2_wide_add(&r->c0, &r->c0, &shared.c0);
    fp2_wide_add(&r->c1, &r->c1, &shared.c1);
    fp2_wide_add(&r->c2, &r->c2, &shared.c2);
}

// r = a b + c, where c may be null.
OUTLINE void fp6_mul_add(fp6* r, const fp6* a, const fp6* b, const fp6_wide* c) {
    fp6_wide own;
    fp6_wide shared;
    fp6_mul_in_parts(&own, &shared, a, b);
    fp6_reduce_sum(r, &own, &shared, c);
}

INLINE void fp6_mul(fp6* r, const fp6* a, const fp6* b) {
    fp6_mul_add(r, a, b, 0);
}

// r = 2a (b0 + b1 v), in 4M: Toom's method at 0, 1, -1 and infinity, transposed.
//   c0 = even + (xi a2 - a1) 2 b1       even = plus - minus, with plus = (a1 + a0)(b0 + b1)
//   c1 = plus + minus                                       and minus = (a1 - a0)(b0 - b1)
//   c2 = even + (a2 - a0) 2 b0
OUTLINE void fp6_twice_mul_by_01_wide(fp6_wide* r, const fp6* a, const fp2* b0, const fp2* b1) {
    fp2 s;
    fp2 t;
    fp2_add(&s, &a->c1, &a->c0);
    fp2_add(&t, b0, b1);
    fp2_mul_wide(&r->c1, &s, &t);
    fp2_sub(&s, &a->c1, &a->c0);
    fp2_sub(&t, b0, b1);
    fp2_mul_wide(&r->c2, &s, &t);
    fp2_wide_butterfly(&r->c1, &r->c2);

    fp2_xi_times_minus(&s, &a->c2, &a->c1);
    fp2_add(&t, b1, b1);
    fp2_add_product(&r->c0, &r->c2, &s, &t);
    fp2_sub(&s, &a->c2, &a->c0);
    fp2_add(&t, b0, b0);
    fp2_add_product(&r->c2, &r->c2, &s, &t);
}

// r = (a0 + a1 v + a2 v^2) b + c, in 3M. Here r must not overlap a later operand.
OUTLINE void fp6_scale_add(fp6* r, const fp2* a0, const fp2* a1, const fp2* a2, const fp2* b,
                           const fp6_wide* c) {
    fp2_wide t;
    fp2_mul_wide(&t, a0, b);
    fp2_reduce_sum(&r->c0, &t, &c->c0, 0);
    fp2_mul_wide(&t, a1, b);
    fp2_reduce_sum(&r->c1, &t, &c->c1, 0);
    fp2_mul_wide(&t, a2, b);
    fp2_reduce_sum(&r->c2, &t, &c->c2, 0);
}

// r = 1 / a, and zero for zero: the adjugate over the norm, reduced lazily as in Azarderakhsh et
// al., algorithm 3.
OUTLINE void fp6_invert(fp6* r, const fp6* a) {
    fp6 adjugate;
    fp2 t;
    fp2_wide norm;

    // (a0^2 - xi a1 a2, xi a2^2 - a0 a1, a1^2 - a0 a2)
    fp2_mul_by_xi(&t, &a->c2);
    fp2_difference_of_products(&adjugate.c0, &a->c0, &a->c0, &a->c1, &t);
    fp2_difference_of_products(&adjugate.c1, &a->c2, &t, &a->c0, &a->c1);
    fp2_difference_of_products(&adjugate.c2, &a->c1, &a->c1, &a->c0, &a->c2);

    // The norm is the constant term of a * adjugate.
    fp2_mul_wide(&norm, &t, &adjugate.c1);
    fp2_mul_by_xi(&t, &a->c1);
    fp2_add_product(&norm, &norm, &t, &adjugate.c2);
    fp2_add_product(&norm, &norm, &a->c0, &adjugate.c0);
    fp2_reduce(&t, &norm);

    fp2_invert(&t, &t);
    fp2_mul(&r->c0, &adjugate.c0, &t);
    fp2_mul(&r->c1, &adjugate.c1, &t);
    fp2_mul(&r->c2, &adjugate.c2, &t);
}
