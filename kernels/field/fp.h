// The prime field, in Montgomery form, on top of the primitives that a target supplies.
//
// Reduction is lazy in two ways.
//
// An fp_wide is a product, or a sum of products, that still owes its Montgomery reduction
// (Aranha, Karabina, Longa, Gebotys and Lopez, Eurocrypt 2011). Formulas sum wide values, and
// reduce once. A sum may have up to WIDE_TERMS products.
//
// An fp has a magnitude m, which bounds it by m * p. Products, reductions, constants and loads are
// "settled": m = 2. Sums and differences add their magnitudes. A target with room just lets values
// grow, and one without keeps them down; the formulas are the same. No factor's magnitude may
// pass 80, and a trimmed value counts as settled. Unless its contract says otherwise, a function
// that multiplies returns settled values. A checked build asserts each target's true bounds.
//
// Targets supply:
//   fp_add, fp_sub, fp_wide_add, fp_wide_sub
//   fp_add_unreduced     a sum that may go only into a wide product, or be fp_mul's first factor
//   fp_settle            back to magnitude 2; for values that feed themselves with no product
//   fp_trim              as much of fp_settle as the target needs, after a small constant's product
//   fp_{mul,sqr,mul_wide,sqr_wide,add_product,sub_product,reduce,is_zero}_inline
//   fp_reduce_short_inline     fp_reduce_inline for a sum of at most two products
//   fp_move_if, fp_constant, fp_load, fp_store
//   fp_pack_words, fp_unpack_words     an integer below p to and from raw limbs
//
// Throughout the kernels, a result may be the same object as an operand.
#pragma once

#include "field/words.h"

// These are called from many places, so there is one copy of each. Fp2 uses the inline forms, so
// that a target can keep its operands in registers.

OUTLINE void fp_mul(fp* r, const fp* a, const fp* b) {
    fp_mul_inline(r, a, b);
}

OUTLINE mask fp_is_zero(const fp* a) {
    return fp_is_zero_inline(a);
}

// r = a^(2^times).
OUTLINE void fp_sqr_times(fp* r, const fp* a, u32 times) {
    fp power = *a;
    NO_UNROLL
    for (u32 i = 0; i < times; i++) {
        fp_sqr_inline(&power, &power);
    }
    *r = power;
}

INLINE void fp_sqr(fp* r, const fp* a) {
    fp_sqr_times(r, a, 1);
}

INLINE void fp_set_zero(fp* r) {
    fp_constant(r, &FIELD_ZERO);
}

INLINE void fp_set_one(fp* r) {
    fp_constant(r, &FIELD_ONE);
}

INLINE void fp_neg(fp* r, const fp* a) {
    fp zero;
    fp_set_zero(&zero);
    fp_sub(r, &zero, a);
}

OUTLINE mask fp_equal(const fp* a, const fp* b) {
    fp difference;
    fp_sub(&difference, a, b);
    return fp_is_zero(&difference);
}

OUTLINE void fp_mul_constant(fp* r, const fp* a, CONSTANT fp_stored* stored) {
    fp factor;
    fp_constant(&factor, stored);
    fp_mul(r, a, &factor);
}

// r = a - b - c.
INLINE void fp_sub_both(fp* r, const fp* a, const fp* b, const fp* c) {
    fp t;
    fp_sub(&t, a, b);
    fp_sub(r, &t, c);
}

// r = a b + c d, with one reduction.
OUTLINE void fp_sum_of_products(fp* r, const fp* a, const fp* b, const fp* c, const fp* d) {
    fp_wide sum;
    fp_mul_wide_inline(&sum, a, b);
    fp_add_product_inline(&sum, &sum, c, d);
    fp_reduce_short_inline(r, &sum);
}

// r = a b - c d, with one reduction.
INLINE void fp_difference_of_products(fp* r, const fp* a, const fp* b, const fp* c, const fp* d) {
    fp negated;
    fp_neg(&negated, c);
    fp_sum_of_products(r, a, b, &negated, d);
}

// r = k * a, for 0 < k < 32, by additions: the magnitude grows k times.
INLINE void fp_scale(fp* r, const fp* a, u32 k) {
    fp sum = *a;
    UNROLL
    for (u32 bit = 8; bit != 0; bit >>= 1) {
        if (k >= 2 * bit) {
            fp_add(&sum, &sum, &sum);
            if (k & bit) {
                fp_add(&sum, &sum, a);
            }
        }
    }
    *r = sum;
}

// r = 3a - b.
INLINE void fp_triple_minus(fp* r, const fp* a, const fp* b) {
    fp tripled;
    fp_scale(&tripled, a, 3);
    fp_sub(r, &tripled, b);
}

// r = a^2 - 3 b^2, with one reduction.
OUTLINE void fp_square_minus_three_squares(fp* r, const fp* a, const fp* b) {
    fp_wide sum;
    fp_wide term;
    fp_sqr_wide_inline(&term, b);
    fp_sqr_wide_inline(&sum, a);
    fp_wide_sub(&sum, &sum, &term);
    fp_wide_add(&term, &term, &term);
    fp_wide_sub(&sum, &sum, &term);
    fp_reduce_inline(r, &sum);
}

// The element for an integer below p, given as FIELD_WORDS words, lowest first.
OUTLINE void fp_from_words(fp* r, const word* words) {
    fp_pack_words(r, words);
    fp_mul_constant(r, r, &MONTGOMERY_R_SQUARED);
}

// The integer in [0, p) that a stands for.
OUTLINE void fp_to_words(word* words, const fp* a) {
    fp plain;
    fp_mul_constant(&plain, a, &INTEGER_ONE);
    fp_unpack_words(words, &plain);
}
