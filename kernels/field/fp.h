// The prime field, in Montgomery form, on top of the primitives that a target supplies.
//
// Reduction is lazy in two ways.
//
// An fp_wide is a product, or a sum of products, that still owes its Montgomery reduction
// (Aranha, Karabina, Longa, Gebotys and Lopez, Eurocrypt 2011). Formulas sum wide values, and
// reduce once.
//
// An fp has a magnitude m, which bounds it by m * p. Products, reductions, constants and loads are
// "settled": m = 2. Sums and differences add their magnitudes, and no magnitude may pass 1000. A
// target with room just lets values grow, and one without reduces at every step; the formulas are
// the same. Unless its contract says otherwise, a function that multiplies takes any magnitude up
// to 8 and returns settled values. A checked build asserts all of this.
//
// Targets supply:
//   fp_add, fp_sub, fp_wide_add, fp_wide_sub
//   fp_add_unreduced     a sum that may go only into a product
//   fp_wide_sub_term     a - b, where b is one of the products that a expands to
//   fp_settle            back to magnitude 2; for values that feed themselves with no product
//   fp_wide_settle       makes room for a multiplication by a small constant
//   fp_{mul,sqr,mul_wide,sqr_wide,reduce,is_zero}_inline
//   fp_move_if, fp_constant, fp_load, fp_store
//   fp_pack_words, fp_unpack_words     an integer below p to and from raw limbs
//
// Throughout the kernels, a result may be the same object as an operand.
#pragma once

#include "field/words.h"

// These are called from many places, so there is one copy of each. Fp2 uses the inline forms, to
// keep its operands in registers.

OUTLINE void fp_mul(fp* r, const fp* a, const fp* b) {
    fp_mul_inline(r, a, b);
}

OUTLINE void fp_mul_wide(fp_wide* r, const fp* a, const fp* b) {
    fp_mul_wide_inline(r, a, b);
}

OUTLINE void fp_sqr_wide(fp_wide* r, const fp* a) {
    fp_sqr_wide_inline(r, a);
}

OUTLINE void fp_reduce(fp* r, const fp_wide* a) {
    fp_reduce_inline(r, a);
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

// r -= a + b.
INLINE void fp_wide_sub_both(fp_wide* r, const fp_wide* a, const fp_wide* b) {
    fp_wide t;
    fp_wide_sub(&t, r, a);
    fp_wide_sub(r, &t, b);
}

// r = a b + c d, with one reduction.
OUTLINE void fp_sum_of_products(fp* r, const fp* a, const fp* b, const fp* c, const fp* d) {
    fp_wide first;
    fp_wide second;
    fp_mul_wide(&first, a, b);
    fp_mul_wide(&second, c, d);
    fp_wide_add(&first, &first, &second);
    fp_reduce(r, &first);
}

// r = a b - c d, with one reduction.
INLINE void fp_difference_of_products(fp* r, const fp* a, const fp* b, const fp* c, const fp* d) {
    fp negated;
    fp_neg(&negated, c);
    fp_sum_of_products(r, a, b, &negated, d);
}

// The highest power of two in k, for 0 < k < 32.
INLINE u32 leading_bit(u32 k) {
    return k >= 16 ? 16 : k >= 8 ? 8 : k >= 4 ? 4 : k >= 2 ? 2 : 1;
}

// r = k * a, for 0 < k < 32, by additions: the magnitude grows k times.
INLINE void fp_scale(fp* r, const fp* a, u32 k) {
    fp sum = *a;
    for (u32 bit = leading_bit(k) >> 1; bit != 0; bit >>= 1) {
        fp_add(&sum, &sum, &sum);
        if (k & bit) {
            fp_add(&sum, &sum, a);
        }
    }
    *r = sum;
}

// k * a, for 0 < k < 32: a itself if k is one, and otherwise `scratch`, which may be a.
INLINE const fp_wide* fp_wide_scaled(fp_wide* scratch, const fp_wide* a, u32 k) {
    if (k == 1) {
        return a;
    }
    fp_wide base = *a;
    if (k > 3) {
        fp_wide_settle(&base);
    }
    *scratch = base;
    for (u32 bit = leading_bit(k) >> 1; bit != 0; bit >>= 1) {
        fp_wide_add(scratch, scratch, scratch);
        if (k & bit) {
            fp_wide_add(scratch, scratch, &base);
        }
    }
    return scratch;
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
