// Fp2 = Fp[i] / (i^2 - beta), where beta is the small negative integer -MINUS_BETA.
// Costs are in wide products (m) and reductions (r) of Fp.
#pragma once

#include "field/fp.h"
#include "field/fp_inverse.h"

typedef struct {
    fp c0, c1;
} fp2;

typedef struct {
    fp_wide c0, c1;
} fp2_wide;

// `stored` points to c0, with c1 after it.
OUTLINE void fp2_constant(fp2* r, CONSTANT fp_stored* stored) {
    fp_constant(&r->c0, stored);
    fp_constant(&r->c1, stored + 1);
}

OUTLINE void fp2_load(fp2* r, GLOBAL const fp_stored* array, word index) {
    fp_load(&r->c0, array, 2 * index);
    fp_load(&r->c1, array, 2 * index + 1);
}

OUTLINE void fp2_store(GLOBAL fp_stored* array, word index, const fp2* a) {
    fp_store(array, 2 * index, &a->c0);
    fp_store(array, 2 * index + 1, &a->c1);
}

OUTLINE void fp2_set_zero(fp2* r) {
    fp_set_zero(&r->c0);
    fp_set_zero(&r->c1);
}

OUTLINE void fp2_set_one(fp2* r) {
    fp_set_one(&r->c0);
    fp_set_zero(&r->c1);
}

OUTLINE void fp2_move_if(fp2* r, const fp2* a, mask lanes) {
    fp_move_if(&r->c0, &a->c0, lanes);
    fp_move_if(&r->c1, &a->c1, lanes);
}

INLINE mask fp2_is_zero(const fp2* a) {
    return fp_is_zero(&a->c0) & fp_is_zero(&a->c1);
}

INLINE mask fp2_equal(const fp2* a, const fp2* b) {
    return fp_equal(&a->c0, &b->c0) & fp_equal(&a->c1, &b->c1);
}

OUTLINE void fp2_add(fp2* r, const fp2* a, const fp2* b) {
    fp_add(&r->c0, &a->c0, &b->c0);
    fp_add(&r->c1, &a->c1, &b->c1);
}

OUTLINE void fp2_sub(fp2* r, const fp2* a, const fp2* b) {
    fp_sub(&r->c0, &a->c0, &b->c0);
    fp_sub(&r->c1, &a->c1, &b->c1);
}

OUTLINE void fp2_neg(fp2* r, const fp2* a) {
    fp_neg(&r->c0, &a->c0);
    fp_neg(&r->c1, &a->c1);
}

// r = a^p.
OUTLINE void fp2_conjugate(fp2* r, const fp2* a) {
    r->c0 = a->c0;
    fp_neg(&r->c1, &a->c1);
}

// r = k * a, for 0 < k < 32: the magnitude grows k times.
OUTLINE void fp2_scale(fp2* r, const fp2* a, u32 k) {
    fp_scale(&r->c0, &a->c0, k);
    fp_scale(&r->c1, &a->c1, k);
}

OUTLINE void fp2_wide_add(fp2_wide* r, const fp2_wide* a, const fp2_wide* b) {
    fp_wide_add(&r->c0, &a->c0, &b->c0);
    fp_wide_add(&r->c1, &a->c1, &b->c1);
}

OUTLINE void fp2_wide_sub(fp2_wide* r, const fp2_wide* a, const fp2_wide* b) {
    fp_wide_sub(&r->c0, &a->c0, &b->c0);
    fp_wide_sub(&r->c1, &a->c1, &b->c1);
}

// r -= a + b: the last step of Karatsuba's cross term, in one pass.
OUTLINE void fp2_wide_sub_both(fp2_wide* r, const fp2_wide* a, const fp2_wide* b) {
    fp_wide_sub_both(&r->c0, &a->c0, &b->c0);
    fp_wide_sub_both(&r->c1, &a->c1, &b->c1);
}

// r = xi * a, for xi = XI_REAL + i. The magnitude grows XI_REAL + MINUS_BETA times.
OUTLINE void fp2_mul_by_xi(fp2* r, const fp2* a) {
    fp2 scaled;
    fp folded;
    fp_scale(&folded, &a->c1, MINUS_BETA);
#if XI_REAL == 0
    fp_set_zero(&scaled.c0);
    r->c1 = a->c0;
#else
    fp_scale(&scaled.c0, &a->c0, XI_REAL);
    fp_scale(&scaled.c1, &a->c1, XI_REAL);
    fp_add(&r->c1, &scaled.c1, &a->c0);
#endif
    fp_sub(&r->c0, &scaled.c0, &folded);
}

// r = a + xi * b. Here r must not be b.
OUTLINE void fp2_wide_add_xi_times(fp2_wide* r, const fp2_wide* a, const fp2_wide* b) {
    fp_wide scratch;
#if XI_REAL == 0
    fp_wide_sub(&r->c0, &a->c0, fp_wide_scaled(&scratch, &b->c1, MINUS_BETA));
    fp_wide_add(&r->c1, &a->c1, &b->c0);
#else
    fp_wide sum;
    fp_wide_sub(&sum, &a->c0, fp_wide_scaled(&scratch, &b->c1, MINUS_BETA));
    fp_wide_add(&r->c0, &sum, fp_wide_scaled(&scratch, &b->c0, XI_REAL));
    fp_wide_add(&sum, &a->c1, fp_wide_scaled(&scratch, &b->c1, XI_REAL));
    fp_wide_add(&r->c1, &sum, &b->c0);
#endif
}

// Karatsuba: 3m. Takes magnitudes up to 500.
OUTLINE void fp2_mul_wide(fp2_wide* r, const fp2* a, const fp2* b) {
    fp a_sum;
    fp b_sum;
    fp_wide low;
    fp_wide high;
    fp_wide cross;
    fp_mul_wide_inline(&low, &a->c0, &b->c0);
    fp_mul_wide_inline(&high, &a->c1, &b->c1);
    fp_add_unreduced(&a_sum, &a->c0, &a->c1);
    fp_add_unreduced(&b_sum, &b->c0, &b->c1);
    fp_mul_wide_inline(&cross, &a_sum, &b_sum);
    fp_wide_sub_term(&cross, &cross, &low);
    fp_wide_sub_term(&r->c1, &cross, &high);
    fp_wide_sub(&r->c0, &low, fp_wide_scaled(&high, &high, MINUS_BETA));
}

// 2m for beta = -1, as (a0 + a1)(a0 - a1) + 2 a0 a1 i. Takes magnitudes up to 500.
OUTLINE void fp2_sqr_wide(fp2_wide* r, const fp2* a) {
    fp sum;
#if MINUS_BETA == 1
    fp difference;
    fp_add_unreduced(&sum, &a->c0, &a->c1);
    fp_sub(&difference, &a->c0, &a->c1);
    fp_mul_wide_inline(&r->c0, &sum, &difference);
#else
    fp_sqr_wide(&r->c0, &a->c0);
    fp_sqr_wide(&r->c1, &a->c1);
    fp_wide_sub(&r->c0, &r->c0, fp_wide_scaled(&r->c1, &r->c1, MINUS_BETA));
#endif
    fp_add_unreduced(&sum, &a->c0, &a->c0);
    fp_mul_wide_inline(&r->c1, &sum, &a->c1);
}

// 2r.
OUTLINE void fp2_reduce(fp2* r, const fp2_wide* a) {
    fp_reduce_inline(&r->c0, &a->c0);
    fp_reduce_inline(&r->c1, &a->c1);
}

OUTLINE void fp2_mul(fp2* r, const fp2* a, const fp2* b) {
    fp2_wide product;
    fp2_mul_wide(&product, a, b);
    fp2_reduce(r, &product);
}

OUTLINE void fp2_sqr(fp2* r, const fp2* a) {
    fp2_wide square;
    fp2_sqr_wide(&square, a);
    fp2_reduce(r, &square);
}

// r = a b + c d, with one reduction.
OUTLINE void fp2_sum_of_products(fp2* r, const fp2* a, const fp2* b, const fp2* c, const fp2* d) {
    fp2_wide first;
    fp2_wide second;
    fp2_mul_wide(&first, a, b);
    fp2_mul_wide(&second, c, d);
    fp2_wide_add(&first, &first, &second);
    fp2_reduce(r, &first);
}

// r = a b - c d, with one reduction.
INLINE void fp2_difference_of_products(fp2* r, const fp2* a, const fp2* b, const fp2* c,
                                       const fp2* d) {
    fp2 negated;
    fp2_neg(&negated, c);
    fp2_sum_of_products(r, a, b, &negated, d);
}

// r = a0 b1 + a1 b0, given a0 b0 and a1 b1: Karatsuba's cross term, for one product.
OUTLINE void fp2_cross_wide(fp2_wide* r, const fp2* a0, const fp2* a1, const fp2* b0, const fp2* b1,
                            const fp2_wide* a0_b0, const fp2_wide* a1_b1) {
    fp2 a_sum;
    fp2 b_sum;
    fp2_add(&a_sum, a0, a1);
    fp2_add(&b_sum, b0, b1);
    fp2_mul_wide(r, &a_sum, &b_sum);
    fp2_wide_sub_both(r, a0_b0, a1_b1);
}

// Here b must not be a part of r.
INLINE void fp2_mul_by_fp(fp2* r, const fp2* a, const fp* b) {
    fp_mul(&r->c0, &a->c0, b);
    fp_mul(&r->c1, &a->c1, b);
}

OUTLINE void fp2_mul_constant(fp2* r, const fp2* a, CONSTANT fp_stored* stored) {
    fp2 factor;
    fp2_constant(&factor, stored);
    fp2_mul(r, a, &factor);
}

// r = a * conjugate(a) = a0^2 - beta a1^2.
OUTLINE void fp2_norm(fp* r, const fp2* a) {
    fp_wide sum;
    fp_wide term;
    fp_sqr_wide(&sum, &a->c0);
    fp_sqr_wide(&term, &a->c1);
    fp_wide_add(&sum, &sum, fp_wide_scaled(&term, &term, MINUS_BETA));
    fp_reduce(r, &sum);
}

// r = 1 / a, and zero for zero.
OUTLINE void fp2_invert(fp2* r, const fp2* a) {
    fp norm;
    fp2_norm(&norm, a);
    fp_invert(&norm, &norm);
    fp2_conjugate(r, a);
    fp2_mul_by_fp(r, r, &norm);
}
