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

INLINE long_sum long_sum_of(fp_stored stored) {
    long_sum r;
    limbs_copy(r.low.limbs, stored.limbs);
    r.top = stored.limbs[LIMBS];
    return r;
}

// sum += a, and one more if `carry` is all ones.
INLINE void long_sum_add(long_sum* sum, const long_sum* a, limb carry) {
    sum->top += a->top - limbs_add(sum->low.limbs, a->low.limbs, carry); // a carry is all ones
}

// a = -a - 1, if `lanes` is all ones.
INLINE void long_sum_complement_if(long_sum* a, mask lanes) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        a->low.limbs[i] ^= lanes;
    }
    a->top ^= lanes;
}

// r = k a.
INLINE void long_sum_set_multiple(long_sum* r, u32 k, fp a) {
    r->top = limbs_set_row(r->low.limbs, a.limbs, k);
}

// Brings a sum of at most FIELD_BITS + QUOTIENT_BITS bits below 2p, by Barrett's method on its top
// word. Cutting the sum to that word loses under 2^-11 of the quotient, and rounding the factor
// 2^(FIELD_BITS + 30) / p under 2^-10, so the estimate is at most one short.
INLINE void long_sum_divide(long_sum* sum) {
    const int cut = FIELD_BITS + QUOTIENT_BITS - 32;
    const limb above = cut / 32 == LIMBS - 1 ? sum->top : sum->low.limbs[(cut / 32 + 1) % LIMBS];
    const u32 leading = (u32)(((u64)above << 32 | sum->low.limbs[cut / 32]) >> (cut % 32));
    const u32 quotient = (u32)((u64)leading * QUOTIENT_FACTOR >> (FIELD_BITS + 30 - cut));
    fp modulus;
    long_sum multiple;
    fp_constant(&modulus, &MODULUS);
    long_sum_set_multiple(&multiple, quotient, modulus);
    limbs_sub(sum->low.limbs, multiple.low.limbs, 0);
    sum->top = 0;
}

// sum += a b, for any a and b below R.
INLINE void wide_sum_add_product(wide_sum* sum, const fp* a, const fp* b) {
    limb product[2 * LIMBS];
    limbs_mul_add(product, a->limbs, b->limbs, sum->low.limbs);
    limbs_copy(sum->low.limbs, product);
    sum->high.top -= limbs_add(sum->high.low.limbs, product + LIMBS, 0);
}

// r = wide / R (mod p), and at most p more than the quotient itself (Montgomery, 1985).
INLINE void wide_sum_reduce(long_sum* r, const wide_sum* wide) {
    limb low_half[2 * LIMBS] = {0};
    limbs_copy(low_half, wide->low.limbs);
    limbs_reduce(r->low.limbs, low_half);
    r->top = 0;
    long_sum_add(r, &wide->high, 0);
}
