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

INLINE void fp6_neg(fp6* r, const fp6* a) {
    fp2_neg(&r->c0, &a->c0);
    fp2_neg(&r->c1, &a->c1);
    fp2_neg(&r->c2, &a->c2);
}

// r = a + v * b. Here r must not be b.
INLINE void fp6_add_v_times(fp6* r, const fp6* a, const fp6* b) {
    fp2 wrapped;
    fp2_mul_by_xi(&wrapped, &b->c2);
    fp2_add(&r->c0, &a->c0, &wrapped);
    fp2_add(&r->c1, &a->c1, &b->c0);
    fp2_add(&r->c2, &a->c2, &b->c1);
}

// r = a + v * b. Here r must not be b.
INLINE void fp6_wide_add_v_times(fp6_wide* r, const fp6_wide* a, const fp6_wide* b) {
    fp2_wide_add_xi_times(&r->c0, &a->c0, &b->c2);
    fp2_wide_add(&r->c1, &a->c1, &b->c0);
    fp2_wide_add(&r->c2, &a->c2, &b->c1);
}

INLINE void fp6_wide_sub(fp6_wide* r, const fp6_wide* a, const fp6_wide* b) {
    fp2_wide_sub(&r->c0, &a->c0, &b->c0);
    fp2_wide_sub(&r->c1, &a->c1, &b->c1);
    fp2_wide_sub(&r->c2, &a->c2, &b->c2);
}

// r -= a + b.
INLINE void fp6_wide_sub_both(fp6_wide* r, const fp6_wide* a, const fp6_wide* b) {
    fp2_wide_sub_both(&r->c0, &a->c0, &b->c0);
    fp2_wide_sub_both(&r->c1, &a->c1, &b->c1);
    fp2_wide_sub_both(&r->c2, &a->c2, &b->c2);
}

INLINE void fp6_reduce(fp6* r, const fp6_wide* a) {
    fp2_reduce(&r->c0, &a->c0);
    fp2_reduce(&r->c1, &a->c1);
    fp2_reduce(&r->c2, &a->c2);
}

// Karatsuba: 6M. Takes magnitudes up to 250.
OUTLINE void fp6_mul_wide(fp6_wide* r, const fp6* a, const fp6* b) {
    fp2_wide t0;
    fp2_wide t1;
    fp2_wide t2;
    fp2_mul_wide(&t0, &a->c0, &b->c0);
    fp2_mul_wide(&t1, &a->c1, &b->c1);
    fp2_mul_wide(&t2, &a->c2, &b->c2);

    // c0 = a0 b0 + xi (a1 b2 + a2 b1)
    fp2_cross_wide(&r->c1, &a->c1, &a->c2, &b->c1, &b->c2, &t1, &t2);
    fp2_wide_add_xi_times(&r->c0, &t0, &r->c1);
    // c1 = a0 b1 + a1 b0 + xi a2 b2
    fp2_cross_wide(&r->c1, &a->c0, &a->c1, &b->c0, &b->c1, &t0, &t1);
    fp2_wide_add_xi_times(&r->c1, &r->c1, &t2);
    // c2 = a0 b2 + a2 b0 + a1 b1
    fp2_cross_wide(&r->c2, &a->c0, &a->c2, &b->c0, &b->c2, &t0, &t2);
    fp2_wide_add(&r->c2, &r->c2, &t1);
}

// r = a * (b0 + b1 v): 5M.
OUTLINE void fp6_mul_by_01_wide(fp6_wide* r, const fp6* a, const fp2* b0, const fp2* b1) {
    fp2_wide t;
    fp2_mul_wide(&r->c0, &a->c0, b0);
    fp2_mul_wide(&r->c2, &a->c1, b1);
    fp2_cross_wide(&r->c1, &a->c0, &a->c1, b0, b1, &r->c0, &r->c2);
    fp2_mul_wide(&t, &a->c2, b1);
    fp2_wide_add_xi_times(&r->c0, &r->c0, &t);
    fp2_mul_wide(&t, &a->c2, b0);
    fp2_wide_add(&r->c2, &r->c2, &t);
}

// r = a * b0: 3M.
INLINE void fp6_mul_by_0_wide(fp6_wide* r, const fp6* a, const fp2* b0) {
    fp2_mul_wide(&r->c0, &a->c0, b0);
    fp2_mul_wide(&r->c1, &a->c1, b0);
    fp2_mul_wide(&r->c2, &a->c2, b0);
}

// r = a * (b1 v): 3M.
INLINE void fp6_mul_by_1_wide(fp6_wide* r, const fp6* a, const fp2* b1) {
    fp2 wrapped;
    fp2_mul_by_xi(&wrapped, &a->c2);
    fp2_mul_wide(&r->c0, &wrapped, b1);
    fp2_mul_wide(&r->c1, &a->c0, b1);
    fp2_mul_wide(&r->c2, &a->c1, b1);
}

// r = 1 / a, and zero for zero: the adjugate over the norm, reduced lazily as in Azarderakhsh et
// al., algorithm 3.
OUTLINE void fp6_invert(fp6* r, const fp6* a) {
    fp6 adjugate;
    fp2 t;
    fp6_wide wide;

    // (a0^2 - xi a1 a2, xi a2^2 - a0 a1, a1^2 - a0 a2)
    fp2_mul_by_xi(&t, &a->c2);
    fp2_difference_of_products(&adjugate.c0, &a->c0, &a->c0, &a->c1, &t);
    fp2_difference_of_products(&adjugate.c1, &a->c2, &t, &a->c0, &a->c1);
    fp2_difference_of_products(&adjugate.c2, &a->c1, &a->c1, &a->c0, &a->c2);

    // The norm is the constant term of a * adjugate.
    fp2_mul_wide(&wide.c0, &a->c0, &adjugate.c0);
    fp2_mul_wide(&wide.c1, &a->c1, &adjugate.c2);
    fp2_mul_wide(&wide.c2, &a->c2, &adjugate.c1);
    fp2_wide_add(&wide.c1, &wide.c1, &wide.c2);
    fp2_wide_add_xi_times(&wide.c0, &wide.c0, &wide.c1);
    fp2_reduce(&t, &wide.c0);

    fp2_invert(&t, &t);
    fp6_mul_by_0_wide(&wide, &adjugate, &t);
    fp6_reduce(r, &wide);
}
