// The field primitives of field/fp.h on full 32-bit or 64-bit limbs.
//
// Such limbs may leave only two spare bits, so an fp is always below p, an unreduced sum below 2p,
// and an fp_wide below pR. Every addition reduces, and settling has nothing left to do.
#pragma once

// A GPU moves four limbs at a time if they are aligned. nvcc forgets a struct's alignment once its
// array decays to a pointer, so LIMBS_OF tells it again.
#if LIMB_BITS == 32
#define FP_ALIGNED ALIGNED(16)
#define LIMBS_OF(element) ((limb*)ASSUME_ALIGNED((element)->limbs, 16))
#else
#define FP_ALIGNED
#define LIMBS_OF(element) ((element)->limbs)
#endif

// CUDA keeps a product's operands in registers, so it inlines every product. Elsewhere one copy of
// each spares a CPU's instruction cache, and a third of an OpenCL driver's compile time.
#ifdef __CUDACC__
#define PRODUCT INLINE
#else
#define PRODUCT OUTLINE
#endif

typedef struct FP_ALIGNED {
    limb limbs[LIMBS];
} fp;

typedef struct FP_ALIGNED {
    limb limbs[2 * LIMBS];
} fp_wide;

INLINE void limbs_copy(limb* r, const limb* a) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r[i] = a[i];
    }
}

// Whether a < multiple * p, for a multiple of 1 or 2.
INLINE bool limbs_below(const limb* a, int multiple) {
    PRIVATE_CONSTANT(p, MODULUS);
    limb t[LIMBS];
    limbs_copy(t, a);
    return limbs_sub(t, p.limbs, 0) || (multiple == 2 && limbs_sub(t, p.limbs, 0));
}

// r = t mod p, for t < 2p. Overwrites t.
INLINE void limbs_finish_sum(limb* r, limb* t) {
    PRIVATE_CONSTANT(p, MODULUS);
    limbs_copy(r, t);
    limbs_move_if(t, r, limbs_sub(t, p.limbs, 0));
    limbs_copy(r, t);
}

// r = t mod p, for -p <= t < p, with `borrow` as its sign. Overwrites t.
INLINE void limbs_finish_difference(limb* r, limb* t, limb borrow) {
    PRIVATE_CONSTANT(p, MODULUS);
    limbs_copy(r, t);
    limbs_add(t, p.limbs, 0);
    limbs_move_if(t, r, ~borrow);
    limbs_copy(r, t);
}

INLINE void fp_add(fp* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(limbs_below(a->limbs, 1) && limbs_below(b->limbs, 1));
    limb t[LIMBS];
    limbs_copy(t, LIMBS_OF(a));
    limbs_add(t, LIMBS_OF(b), 0);
    limbs_finish_sum(LIMBS_OF(r), t);
}

INLINE void fp_add_unreduced(fp* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(limbs_below(a->limbs, 1) && limbs_below(b->limbs, 1));
    limb t[LIMBS];
    limbs_copy(t, LIMBS_OF(a));
    limbs_add(t, LIMBS_OF(b), 0);
    limbs_copy(LIMBS_OF(r), t);
}

INLINE void fp_sub(fp* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(limbs_below(a->limbs, 1) && limbs_below(b->limbs, 1));
    limb t[LIMBS];
    limbs_copy(t, LIMBS_OF(a));
    limbs_finish_difference(LIMBS_OF(r), t, limbs_sub(t, LIMBS_OF(b), 0));
}

INLINE void fp_settle(fp* a) {
    (void)a;
}

INLINE void fp_trim(fp* a) {
    (void)a;
}

PRODUCT void fp_mul_wide_inline(fp_wide* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(limbs_below(a->limbs, 2) && limbs_below(b->limbs, 2));
    limbs_mul(LIMBS_OF(r), LIMBS_OF(a), LIMBS_OF(b));
}

PRODUCT void fp_sqr_wide_inline(fp_wide* r, const fp* a) {
    REQUIRE_BOUND(limbs_below(a->limbs, 2));
    limbs_sqr(LIMBS_OF(r), LIMBS_OF(a));
}

PRODUCT void fp_reduce_inline(fp* r, const fp_wide* a) {
    REQUIRE_BOUND(limbs_below(a->limbs + LIMBS, 1));
    limb t[LIMBS];
    limbs_reduce(t, LIMBS_OF(a));
    limbs_finish_sum(LIMBS_OF(r), t);
}

INLINE void fp_reduce_short_inline(fp* r, const fp_wide* a) {
    fp_reduce_inline(r, a);
}

PRODUCT void fp_mul_inline(fp* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(limbs_below(a->limbs, 2) && limbs_below(b->limbs, 2));
    limb t[LIMBS];
    limbs_mul_reduce(t, LIMBS_OF(a), LIMBS_OF(b));
    limbs_finish_sum(LIMBS_OF(r), t);
}

PRODUCT void fp_sqr_inline(fp* r, const fp* a) {
    REQUIRE_BOUND(limbs_below(a->limbs, 2));
    limb t[LIMBS];
    limbs_sqr_reduce(t, LIMBS_OF(a));
    limbs_finish_sum(LIMBS_OF(r), t);
}

// Sums of wide values are taken modulo pR, which touches only the upper half.
INLINE void fp_wide_add(fp_wide* r, const fp_wide* a, const fp_wide* b) {
    limb t[LIMBS];
    limbs_copy(t, LIMBS_OF(a));
    const limb carry = limbs_add(t, LIMBS_OF(b), 0);
    limbs_copy(LIMBS_OF(r), t);
    limbs_copy(t, LIMBS_OF(a) + LIMBS);
    limbs_add(t, LIMBS_OF(b) + LIMBS, carry);
    limbs_finish_sum(LIMBS_OF(r) + LIMBS, t);
}

INLINE void fp_wide_sub(fp_wide* r, const fp_wide* a, const fp_wide* b) {
    limb t[LIMBS];
    limbs_copy(t, LIMBS_OF(a));
    const limb borrow = limbs_sub(t, LIMBS_OF(b), 0);
    limbs_copy(LIMBS_OF(r), t);
    limbs_copy(t, LIMBS_OF(a) + LIMBS);
    limbs_finish_difference(LIMBS_OF(r) + LIMBS, t, limbs_sub(t, LIMBS_OF(b) + LIMBS, borrow));
}

// r = c + a b, for a b < pR.
PRODUCT void limbs_add_product(fp_wide* r, const fp_wide* c, const fp* a, const fp* b) {
    limb sum[2 * LIMBS];
    limbs_mul_add(sum, LIMBS_OF(a), LIMBS_OF(b), LIMBS_OF(c));
    limbs_copy(LIMBS_OF(r), sum);
    limb upper[LIMBS];
    limbs_copy(upper, sum + LIMBS);
    limbs_add(upper, LIMBS_OF(c) + LIMBS, 0);
    limbs_finish_sum(LIMBS_OF(r) + LIMBS, upper);
}

INLINE void fp_add_product_inline(fp_wide* r, const fp_wide* c, const fp* a, const fp* b) {
    REQUIRE_BOUND(limbs_below(a->limbs, 2) && limbs_below(b->limbs, 2));
    limbs_add_product(r, c, a, b);
}

// Adds (2p - a) b, which is below 4p^2 like any other product.
INLINE void fp_sub_product_inline(fp_wide* r, const fp_wide* c, const fp* a, const fp* b) {
    REQUIRE_BOUND(limbs_below(a->limbs, 2) && limbs_below(b->limbs, 2));
    PRIVATE_CONSTANT(twice_p, TWICE_MODULUS);
    limb t[LIMBS];
    fp negated;
    limbs_copy(t, twice_p.limbs);
    limbs_sub(t, LIMBS_OF(a), 0);
    limbs_copy(LIMBS_OF(&negated), t);
    limbs_add_product(r, c, &negated, b);
}

INLINE void fp_move_if(fp* r, const fp* a, mask lanes) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        LIMBS_OF(r)[i] = lanes ? LIMBS_OF(a)[i] : LIMBS_OF(r)[i];
    }
}

INLINE mask fp_is_zero_inline(const fp* a) {
    REQUIRE_BOUND(limbs_below(a->limbs, 1));
    limb any = 0;
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        any |= LIMBS_OF(a)[i];
    }
    return mask_of(any == 0);
}

INLINE void fp_constant(fp* r, CONSTANT fp_stored* stored) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        LIMBS_OF(r)[i] = stored->limbs[i];
    }
}

INLINE void fp_load(fp* r, GLOBAL const fp_stored* array, word index) {
    const fp_stored stored = array[index];
    limbs_copy(LIMBS_OF(r), stored.limbs);
}

INLINE void fp_store(GLOBAL fp_stored* array, word index, const fp* a) {
    REQUIRE_BOUND(limbs_below(a->limbs, 1));
    fp_stored stored = {{0}};
    limbs_copy(stored.limbs, LIMBS_OF(a));
    array[index] = stored;
}

INLINE void fp_pack_words(fp* r, const word* words) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        LIMBS_OF(r)[i] = 0;
    }
    UNROLL
    for (int i = 0; i < FIELD_WORDS; i++) {
        LIMBS_OF(r)[32 * i / LIMB_BITS] |= (limb)words[i] << (32 * i % LIMB_BITS);
    }
    REQUIRE_BOUND(limbs_below(r->limbs, 1));
}

INLINE void fp_unpack_words(word* words, const fp* a) {
    UNROLL
    for (int i = 0; i < FIELD_WORDS; i++) {
        words[i] = (word)(LIMBS_OF(a)[32 * i / LIMB_BITS] >> (32 * i % LIMB_BITS));
    }
}
