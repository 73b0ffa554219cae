// The field primitives of field/fp.h on one lane of full 64-bit limbs.
//
// Such limbs may leave only two spare bits, which allow this much laziness. An fp is below 2p, so a
// Montgomery product needs no subtraction after it, and an unreduced sum is below 4p. An fp_wide
// has a signed limb more, so its sums never reduce. Settling has nothing left to do.
#pragma once

typedef struct {
    limb limbs[LIMBS];
} fp;

typedef struct {
    limb limbs[2 * LIMBS];
    limb top;
} fp_wide;

INLINE void limbs_copy(limb* r, const limb* a) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r[i] = a[i];
    }
}

// Whether a < multiple * p.
INLINE bool fp_is_below(const fp* a, int multiple) {
    fp rest = *a;
    for (int i = 0; i < multiple; i++) {
        if (limbs_sub(rest.limbs, MODULUS.limbs, 0)) {
            return true;
        }
    }
    return false;
}

// r = t + top R (mod p), below 2p, for a signed `top`. Overwrites t.
//
// The bits from p's highest up pick the greatest multiple of p that they alone reach. The rest is
// then below p, plus what the lower bits hold. One chain does it, with no selection after it.
INLINE void fp_finish(fp* r, limb* t, limb top) {
    const int shift = (FIELD_BITS - 1) % 64;
    const i64 leading = (i64)((__int128)((unsigned __int128)top << 64 | t[LIMBS - 1]) >> shift);
    REQUIRE_BOUND(leading >= -MULTIPLES_REACH && leading <= MULTIPLES_REACH);
    limbs_sub(t, MULTIPLES[MULTIPLES_REACH + leading].limbs, 0);
    limbs_copy(r->limbs, t);
}

INLINE void fp_add(fp* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(fp_is_below(a, 2) && fp_is_below(b, 2));
    limb t[LIMBS];
    limbs_copy(t, a->limbs);
    limbs_add(t, b->limbs, 0);
    fp_finish(r, t, 0);
}

INLINE void fp_add_unreduced(fp* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(fp_is_below(a, 2) && fp_is_below(b, 2));
    limb t[LIMBS];
    limbs_copy(t, a->limbs);
    limbs_add(t, b->limbs, 0);
    limbs_copy(r->limbs, t);
}

// The difference is within R / 2 of zero, so its top bit is its sign.
INLINE void fp_sub(fp* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(fp_is_below(a, 2) && fp_is_below(b, 2));
    limb t[LIMBS];
    limbs_copy(t, a->limbs);
    limbs_sub(t, b->limbs, 0);
    limbs_sub(t, MULTIPLES[MULTIPLES_REACH + ((i64)t[LIMBS - 1] >> (FIELD_BITS - 1) % 64)].limbs,
              0);
    limbs_copy(r->limbs, t);
}

INLINE void fp_settle(fp* /*a*/) {}

INLINE void fp_trim(fp* /*a*/) {}

// There is one copy of each product, which spares the instruction cache.

OUTLINE void fp_mul_wide_inline(fp_wide* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(fp_is_below(a, 4) && fp_is_below(b, 4));
    limbs_mul(r->limbs, a->limbs, b->limbs);
    r->top = 0;
}

OUTLINE void fp_sqr_wide_inline(fp_wide* r, const fp* a) {
    REQUIRE_BOUND(fp_is_below(a, 4));
    limbs_sqr(r->limbs, a->limbs);
    r->top = 0;
}

OUTLINE void fp_reduce_inline(fp* r, const fp_wide* a) {
    limb t[LIMBS];
    const limb carry = limbs_reduce(t, a->limbs);
    fp_finish(r, t, a->top - carry);
}

INLINE void fp_reduce_short_inline(fp* r, const fp_wide* a) {
    fp_reduce_inline(r, a);
}

OUTLINE void fp_mul_inline(fp* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(fp_is_below(a, 4) && fp_is_below(b, 2));
    limb t[LIMBS];
    limbs_mul_reduce(t, a->limbs, b->limbs);
    if (RADIX_OVER_MODULUS < 8) { // or else 8p^2 / R + p is below 2p already
        fp_finish(r, t, 0);
    } else {
        limbs_copy(r->limbs, t);
    }
}

OUTLINE void fp_sqr_inline(fp* r, const fp* a) {
    REQUIRE_BOUND(fp_is_below(a, 2));
    limb t[LIMBS];
    limbs_sqr_reduce(t, a->limbs);
    limbs_copy(r->limbs, t);
}

// A carry or a borrow is all ones.
INLINE void fp_wide_add(fp_wide* r, const fp_wide* a, const fp_wide* b) {
    limb t[LIMBS];
    limbs_copy(t, a->limbs);
    limb carry = limbs_add(t, b->limbs, 0);
    limbs_copy(r->limbs, t);
    limbs_copy(t, a->limbs + LIMBS);
    carry = limbs_add(t, b->limbs + LIMBS, carry);
    limbs_copy(r->limbs + LIMBS, t);
    r->top = a->top + b->top - carry;
}

INLINE void fp_wide_sub(fp_wide* r, const fp_wide* a, const fp_wide* b) {
    limb t[LIMBS];
    limbs_copy(t, a->limbs);
    limb borrow = limbs_sub(t, b->limbs, 0);
    limbs_copy(r->limbs, t);
    limbs_copy(t, a->limbs + LIMBS);
    borrow = limbs_sub(t, b->limbs + LIMBS, borrow);
    limbs_copy(r->limbs + LIMBS, t);
    r->top = a->top - b->top + borrow;
}

OUTLINE __attribute__((nonnull)) void fp_add_product_inline(fp_wide* r, const fp_wide* c,
                                                            const fp* a, const fp* b) {
    REQUIRE_BOUND(fp_is_below(a, 5) && fp_is_below(b, 4)); // a may be 4p itself
    limb upper[LIMBS];
    limbs_mul_rows(r->limbs, upper, a->limbs, b->limbs, c->limbs);
    r->top = c->top - limbs_add(upper, c->limbs + LIMBS, 0);
    limbs_copy(r->limbs + LIMBS, upper);
}

// Adds (4p - a) b, which is at most 16p^2 like any other product.
INLINE void fp_sub_product_inline(fp_wide* r, const fp_wide* c, const fp* a, const fp* b) {
    REQUIRE_BOUND(fp_is_below(a, 4));
    limb t[LIMBS];
    fp negated;
    limbs_copy(t, FOUR_TIMES_MODULUS.limbs);
    limbs_sub(t, a->limbs, 0);
    limbs_copy(negated.limbs, t);
    fp_add_product_inline(r, c, &negated, b);
}

INLINE void fp_move_if(fp* r, const fp* a, mask lanes) {
    if (lanes) {
        *r = *a;
    }
}

// The representative of a in [0, p).
INLINE fp fp_canonical(const fp* a) {
    REQUIRE_BOUND(fp_is_below(a, 2));
    fp less = *a;
    return limbs_sub(less.limbs, MODULUS.limbs, 0) ? *a : less;
}

INLINE mask fp_is_zero_inline(const fp* a) {
    const fp canonical = fp_canonical(a);
    limb any = 0;
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        any |= canonical.limbs[i];
    }
    return mask_of(any == 0);
}

INLINE void fp_constant(fp* r, const fp_stored* stored) {
    limbs_copy(r->limbs, stored->limbs);
}

INLINE void fp_load(fp* r, const fp_stored* array, word index) {
    limbs_copy(r->limbs, array[index].limbs);
}

INLINE void fp_store(fp_stored* array, word index, const fp* a) {
    fp_stored stored = {{0}};
    limbs_copy(stored.limbs, fp_canonical(a).limbs);
    array[index] = stored;
}

INLINE void fp_pack_words(fp* r, const word* words) {
    *r = {};
    UNROLL
    for (int i = 0; i < FIELD_WORDS; i++) {
        r->limbs[i / 2] |= (limb)words[i] << (i % 2 * 32);
    }
    REQUIRE_BOUND(fp_is_below(r, 1));
}

INLINE void fp_unpack_words(word* words, const fp* a) {
    const fp canonical = fp_canonical(a);
    UNROLL
    for (int i = 0; i < FIELD_WORDS; i++) {
        words[i] = (word)(canonical.limbs[i / 2] >> (i % 2 * 32));
    }
}
