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

INLINE void fp2_add_inline(fp2* r, const fp2* a, const fp2* b) {
    fp_add(&r->c0, &a->c0, &b->c0);
    fp_add(&r->c1, &a->c1, &b->c1);
}

OUTLINE void fp2_add(fp2* r, const fp2* a, const fp2* b) {
    fp2_add_inline(r, a, b);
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

INLINE void fp2_settle(fp2* a) {
    fp_settle(&a->c0);
    fp_settle(&a->c1);
}

INLINE void fp2_trim(fp2* a) {
    fp_trim(&a->c0);
    fp_trim(&a->c1);
}

// r = k * a, as in fp_scale().
INLINE void fp2_scale(fp2* r, const fp2* a, u32 k) {
    fp_scale(&r->c0, &a->c0, k);
    fp_scale(&r->c1, &a->c1, k);
}

// r = 3a - b.
OUTLINE void fp2_triple_minus(fp2* r, const fp2* a, const fp2* b) {
    fp_triple_minus(&r->c0, &a->c0, &b->c0);
    fp_triple_minus(&r->c1, &a->c1, &b->c1);
}

// r = a - b - c.
OUTLINE void fp2_sub_both(fp2* r, const fp2* a, const fp2* b, const fp2* c) {
    fp_sub_both(&r->c0, &a->c0, &b->c0, &c->c0);
    fp_sub_both(&r->c1, &a->c1, &b->c1, &c->c1);
}

OUTLINE void fp2_wide_add(fp2_wide* r, const fp2_wide* a, const fp2_wide* b) {
    fp_wide_add(&r->c0, &a->c0, &b->c0);
    fp_wide_add(&r->c1, &a->c1, &b->c1);
}

// (a, b) = (a + b, a - b).
INLINE void fp_wide_butterfly(fp_wide* a, fp_wide* b) {
    const fp_wide x = *a;
    HELD(const fp_wide) y = *b;
    fp_wide_add(a, &x, &y);
    fp_wide_sub(b, &x, &y);
}

OUTLINE void fp2_wide_butterfly(fp2_wide* a, fp2_wide* b) {
    fp_wide_butterfly(&a->c0, &b->c0);
    fp_wide_butterfly(&a->c1, &b->c1);
}

#define XI_GROWTH (XI_REAL + MINUS_BETA)

// r = xi * a, for xi = XI_REAL + i. The magnitude grows XI_GROWTH times.
INLINE void fp2_mul_by_xi_inline(fp2* r, const fp2* a) {
    fp2 scaled;
    fp folded;
    fp_scale(&folded, &a->c1, MINUS_BETA);
#if XI_REAL == 0
    fp_set_zero(&scaled.c0);
    r->c1 = a->c0;
#else
    fp2_scale(&scaled, a, XI_REAL);
    fp_add(&r->c1, &scaled.c1, &a->c0);
#endif
    fp_sub(&r->c0, &scaled.c0, &folded);
}

// The same, trimmed if it grows more than twice.
INLINE void fp2_mul_by_xi_trimmed(fp2* r, const fp2* a) {
    fp2_mul_by_xi_inline(r, a);
    if (XI_GROWTH > 2) {
        fp2_trim(r);
    }
}

OUTLINE void fp2_mul_by_xi(fp2* r, const fp2* a) {
    fp2 t;
    fp2_mul_by_xi_trimmed(&t, a);
    *r = t;
}

// r = xi a + b.
OUTLINE void fp2_xi_times_plus(fp2* r, const fp2* a, const fp2* b) {
    fp2 t;
    fp2_mul_by_xi_trimmed(&t, a);
    fp2_add_inline(r, &t, b);
}

// r = xi a - b.
OUTLINE void fp2_xi_times_minus(fp2* r, const fp2* a, const fp2* b) {
    fp2 t;
    fp2_mul_by_xi_trimmed(&t, a);
    fp_sub(&r->c0, &t.c0, &b->c0);
    fp_sub(&r->c1, &t.c1, &b->c1);
}

// r = -beta a, with no more magnitude than a.
INLINE void fp_mul_by_minus_beta(fp* r, const fp* a) {
    fp_scale(r, a, MINUS_BETA);
    if (MINUS_BETA > 1) {
        fp_trim(r);
    }
}

// A product is 3m, by Karatsuba's method transposed, which leaves no wide value to subtract:
//   a b = (shared - (a0 - beta a1) b1) + (shared + (a1 - a0) b0) i, where shared = a0 (b0 + b1).
// Each factor's magnitude may be up to 40. Here are the three steps.

INLINE void fp2_product_shared(fp_wide* shared, const fp2* a, const fp2* b) {
    fp sum;
    fp_add_unreduced(&sum, &b->c0, &b->c1);
    fp_mul_wide_inline(shared, &a->c0, &sum);
}

INLINE void fp2_product_c0(fp_wide* r, const fp_wide* shared, const fp2* a, const fp2* b) {
    fp sum;
    fp_mul_by_minus_beta(&sum, &a->c1);
    fp_add_unreduced(&sum, &sum, &a->c0);
    fp_sub_product_inline(r, shared, &sum, &b->c1);
}

INLINE void fp2_product_c1(fp_wide* r, const fp_wide* shared, const fp2* a, const fp2* b) {
    fp difference;
    fp_sub(&difference, &a->c1, &a->c0);
    fp_add_product_inline(r, shared, &difference, &b->c0);
}

OUTLINE void fp2_mul_wide(fp2_wide* r, const fp2* a, const fp2* b) {
    HELD(const fp2) x = *a;
    HELD(const fp2) y = *b;
    fp_wide shared;
    fp2_product_shared(&shared, &x, &y);
    fp2_product_c0(&r->c0, &shared, &x, &y);
    fp2_product_c1(&r->c1, &shared, &x, &y);
}

// r = c + a b.
OUTLINE void fp2_add_product(fp2_wide* r, const fp2_wide* c, const fp2* a, const fp2* b) {
    HELD(const fp2) x = *a;
    HELD(const fp2) y = *b;
    fp_wide shared;
    fp_wide start;
    fp2_product_shared(&shared, &x, &y);
    fp_wide_add(&start, &shared, &c->c0);
    fp2_product_c0(&r->c0, &start, &x, &y);
    fp_wide_add(&start, &shared, &c->c1);
    fp2_product_c1(&r->c1, &start, &x, &y);
}

INLINE void fp_reduce_sum(fp* r, const fp_wide* a, const fp_wide* b, const fp_wide* c) {
    fp_wide sum;
    if (b) {
        fp_wide_add(&sum, a, b);
    } else {
        sum = *a;
    }
    if (c) {
        fp_wide_add(&sum, &sum, c);
    }
    fp_reduce_inline(r, &sum);
}

// r = a + b + c, for 2r. Either of b and c may be null.
OUTLINE void fp2_reduce_sum(fp2* r, const fp2_wide* a, const fp2_wide* b, const fp2_wide* c) {
    fp_reduce_sum(&r->c0, &a->c0, b ? &b->c0 : 0, c ? &c->c0 : 0);
    fp_reduce_sum(&r->c1, &a->c1, b ? &b->c1 : 0, c ? &c->c1 : 0);
}

INLINE void fp2_reduce(fp2* r, const fp2_wide* a) {
    fp2_reduce_sum(r, a, 0, 0);
}

OUTLINE void fp2_mul(fp2* r, const fp2* a, const fp2* b) {
    fp_wide shared;
    fp_wide part;
    fp2_product_shared(&shared, a, b);
    fp2_product_c0(&part, &shared, a, b);
    fp2_product_c1(&shared, &shared, a, b);
    fp_reduce_short_inline(&r->c1, &shared);
    fp_reduce_short_inline(&r->c0, &part);
}

// 2m: ((a0 + a1)(a0 + beta a1) - (1 + beta) a0 a1) + 2 a0 a1 i.
OUTLINE void fp2_sqr(fp2* r, const fp2* a) {
    fp sum;
    fp t;
    fp c0;
    fp_add_unreduced(&sum, &a->c0, &a->c1);
    fp_mul_by_minus_beta(&t, &a->c1);
    fp_sub(&t, &a->c0, &t);
    fp_mul_inline(&c0, &sum, &t);
#if MINUS_BETA == 1
    fp_add_unreduced(&t, &a->c0, &a->c0);
    fp_mul_inline(&r->c1, &t, &a->c1);
#else
    fp_mul_inline(&t, &a->c0, &a->c1);
    fp_add(&r->c1, &t, &t);
    fp_scale(&t, &t, MINUS_BETA - 1);
    fp_add(&c0, &c0, &t);
    fp_settle(&c0);
    fp_settle(&r->c1);
#endif
    r->c0 = c0;
}

// r = a b + c d, with one reduction.
OUTLINE void fp2_sum_of_products(fp2* r, const fp2* a, const fp2* b, const fp2* c, const fp2* d) {
    fp2_wide sum;
    fp2_mul_wide(&sum, a, b);
    fp2_add_product(&sum, &sum, c, d);
    fp2_reduce(r, &sum);
}

// r = a b - c d, with one reduction.
INLINE void fp2_difference_of_products(fp2* r, const fp2* a, const fp2* b, const fp2* c,
                                       const fp2* d) {
    fp2 negated;
    fp2_neg(&negated, c);
    fp2_sum_of_products(r, a, b, &negated, d);
}

// r = a^2 - 3 b^2, with one reduction. The magnitude of b may be up to 13.
OUTLINE void fp2_square_minus_three_squares(fp2* r, const fp2* a, const fp2* b) {
#if MINUS_BETA == 1
    fp s;
    fp t;
    fp c0;
    fp_wide part;
    fp_add_unreduced(&s, &a->c0, &a->c1);
    fp_sub(&t, &a->c0, &a->c1);
    fp_mul_wide_inline(&part, &s, &t);
    fp_add(&s, &b->c0, &b->c1);
    fp_scale(&s, &s, 3);
    fp_sub(&t, &b->c0, &b->c1);
    fp_sub_product_inline(&part, &part, &s, &t);
    fp_reduce_short_inline(&c0, &part);

    fp_add_unreduced(&t, &a->c0, &a->c0);
    fp_mul_wide_inline(&part, &t, &a->c1);
    fp_scale(&s, &b->c0, 3);
    fp_add_unreduced(&t, &b->c1, &b->c1);
    fp_sub_product_inline(&part, &part, &s, &t);
    fp_reduce_short_inline(&r->c1, &part);
    r->c0 = c0;
#else
    fp2 tripled;
    fp2_scale(&tripled, b, 3);
    fp2_difference_of_products(r, a, a, &tripled, b);
#endif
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
    fp scaled;
    fp_mul_by_minus_beta(&scaled, &a->c1);
    fp_sum_of_products(r, &a->c0, &a->c0, &scaled, &a->c1);
}

// r = 1 / a, and zero for zero.
OUTLINE void fp2_invert(fp2* r, const fp2* a) {
    fp norm;
    fp2_norm(&norm, a);
    fp_invert(&norm, &norm);
    fp2_conjugate(r, a);
    fp2_mul_by_fp(r, r, &norm);
}
