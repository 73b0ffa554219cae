// Integers one limb longer than an element or a product, so that a sum of many needs only one
// reduction. The generator proves, for each schedule, the bounds that these functions ask for.
#pragma once

#include "field/fp.h"

typedef struct {
    fp low;
    limb top;
} long_sum;

typedef struct {
    fp low;
    long_sum high;
} wide_sum;

// By value: the alignment hints of fp_constant and fp_load would make nvcc keep a dead copy in
// local memory.
INLINE fp fp_of(fp_stored stored) {
    fp r;
    limbs_copy(r.limbs, stored.limbs);
    return r;
}

INLINE void long_sum_clear(long_sum* sum) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        sum->low.limbs[i] = 0;
    }
    sum->top = 0;
}

INLINE void wide_sum_clear(wide_sum* sum) {
    long_sum_clear(&sum->high);
    sum->low = sum->high.low;
}

// sum += a.
INLINE void long_sum_add(long_sum* sum, const fp* a) {
    sum->top -= limbs_add(sum->low.limbs, a->limbs, 0); // a carry is all ones
}

// sum += k a.
INLINE void long_sum_add_multiple(long_sum* sum, u32 k, const fp* a) {
    u64 column = 0;
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        column = (u64)k * a->limbs[i] + sum->low.limbs[i] + (column >> 32);
        sum->low.limbs[i] = (limb)column;
    }
    sum->top += (limb)(column >> 32);
}

// Brings a sum of at most FIELD_BITS + QUOTIENT_BITS bits below 2p, by Barrett's method on its top
// word. Cutting the sum to that word loses under 2^-11 of the quotient, and rounding the factor
// 2^(FIELD_BITS + 30) / p under 2^-10, so the estimate is at most one short.
INLINE void long_sum_divide(long_sum* sum) {
    const int cut = FIELD_BITS + QUOTIENT_BITS - 32;
    const limb above = cut / 32 == LIMBS - 1 ? sum->top : sum->low.limbs[(cut / 32 + 1) % LIMBS];
    const u32 leading = (u32)(((u64)above << 32 | sum->low.limbs[cut / 32]) >> (cut % 32));
    const u32 quotient = (u32)((u64)leading * QUOTIENT_FACTOR >> (FIELD_BITS + 30 - cut));
    const fp complement = fp_of(MODULUS_COMPLEMENT); // R - p
    long_sum_add_multiple(sum, quotient, &complement);
    sum->top = 0;
}

// Brings a sum from below 2p to below p.
INLINE void long_sum_subtract_modulus(long_sum* sum) {
    fp scratch = sum->low;
    limbs_finish_sum(sum->low.limbs, scratch.limbs);
}

// sum += a b, for any a and b below R.
INLINE void wide_sum_add_product(wide_sum* sum, const fp* a, const fp* b) {
    limb product[2 * LIMBS];
    limbs_mul(product, a->limbs, b->limbs);
    const limb carry = limbs_add(sum->low.limbs, product, 0);
    sum->high.top -= limbs_add(sum->high.low.limbs, product + LIMBS, carry);
}

// r = wide / R (mod p), and at most p more than the quotient itself (Montgomery, 1985).
INLINE void wide_sum_reduce(long_sum* r, const wide_sum* wide) {
    limb low_half[2 * LIMBS] = {0};
    fp reduced;
    limbs_copy(low_half, wide->low.limbs);
    limbs_reduce(reduced.limbs, low_half);
    *r = wide->high;
    long_sum_add(r, &reduced);
}
