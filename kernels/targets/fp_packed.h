// The field primitives of field/fp.h on a GPU's full 32-bit limbs.
//
// Such limbs may leave only two spare bits, so an fp is always below p, an unreduced sum below 2p,
// and an fp_wide below pR. Every addition reduces, and settling has nothing left to do.
#pragma once

// CUDA keeps a product's operands in registers, so it inlines every product. One copy of each
// spares a third of an OpenCL driver's compile time.
#ifdef __CUDACC__
#define PRODUCT INLINE
#else
#define PRODUCT OUTLINE
#endif

// A GPU moves four limbs at a time if they are aligned, but nvcc forgets a struct's alignment once
// its array decays to a pointer. So these functions copy whole structs, in and out. An alignment
// hint would not do, since nvcc then keeps a dead copy of each hinted variable on the stack.
typedef struct ALIGNED(16) {
    limb limbs[LIMBS];
} fp;

typedef struct ALIGNED(16) {
    limb limbs[2 * LIMBS];
} fp_wide;

INLINE void limbs_copy(limb* r, const limb* a) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r[i] = a[i];
    }
}

INLINE void limbs_of(limb* r, const fp* a) {
    const fp x = *a;
    limbs_copy(r, x.limbs);
}

INLINE void fp_from_limbs(fp* r, const limb* a) {
    fp result = {{0}};
    limbs_copy(result.limbs, a);
    *r = result;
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

INLINE void fp_finish_sum(fp* r, limb* t) {
    fp result = {{0}};
    limbs_finish_sum(result.limbs, t);
    *r = result;
}

INLINE void fp_add(fp* r, const fp* a, const fp* b) {
    const fp y = *b;
    limb t[LIMBS];
    limbs_of(t, a);
    limbs_add(t, y.limbs, 0);
    fp_finish_sum(r, t);
}

INLINE void fp_add_unreduced(fp* r, const fp* a, const fp* b) {
    const fp y = *b;
    limb t[LIMBS];
    limbs_of(t, a);
    limbs_add(t, y.limbs, 0);
    fp_from_limbs(r, t);
}

INLINE void fp_sub(fp* r, const fp* a, const fp* b) {
    const fp y = *b;
    fp result = {{0}};
    limb t[LIMBS];
    limbs_of(t, a);
    limbs_finish_difference(result.limbs, t, limbs_sub(t, y.limbs, 0));
    *r = result;
}

INLINE void fp_settle(fp* a) {
    (void)a;
}

INLINE void fp_trim(fp* a) {
    (void)a;
}

PRODUCT void fp_mul_wide_inline(fp_wide* r, const fp* a, const fp* b) {
    const fp x = *a;
    const fp y = *b;
    fp_wide result = {{0}};
    limbs_mul(result.limbs, x.limbs, y.limbs);
    *r = result;
}

PRODUCT void fp_sqr_wide_inline(fp_wide* r, const fp* a) {
    const fp x = *a;
    fp_wide result = {{0}};
    limbs_sqr(result.limbs, x.limbs);
    *r = result;
}

PRODUCT void fp_reduce_inline(fp* r, const fp_wide* a) {
    const fp_wide x = *a;
    limb t[LIMBS];
    limbs_reduce(t, x.limbs);
    fp_finish_sum(r, t);
}

INLINE void fp_reduce_short_inline(fp* r, const fp_wide* a) {
    fp_reduce_inline(r, a);
}

PRODUCT void fp_mul_inline(fp* r, const fp* a, const fp* b) {
    const fp x = *a;
    const fp y = *b;
    limb t[LIMBS];
    limbs_mul_reduce(t, x.limbs, y.limbs);
    fp_finish_sum(r, t);
}

PRODUCT void fp_sqr_inline(fp* r, const fp* a) {
    const fp x = *a;
    limb t[LIMBS];
    limbs_sqr_reduce(t, x.limbs);
    fp_finish_sum(r, t);
}

// Sums of wide values are taken modulo pR, which touches only the upper half.
INLINE void fp_wide_add(fp_wide* r, const fp_wide* a, const fp_wide* b) {
    const fp_wide x = *a;
    const fp_wide y = *b;
    fp_wide result = {{0}};
    limb t[LIMBS];
    limbs_copy(t, x.limbs);
    const limb carry = limbs_add(t, y.limbs, 0);
    limbs_copy(result.limbs, t);
    limbs_copy(t, x.limbs + LIMBS);
    limbs_add(t, y.limbs + LIMBS, carry);
    limbs_finish_sum(result.limbs + LIMBS, t);
    *r = result;
}

INLINE void fp_wide_sub(fp_wide* r, const fp_wide* a, const fp_wide* b) {
    const fp_wide x = *a;
    const fp_wide y = *b;
    fp_wide result = {{0}};
    limb t[LIMBS];
    limbs_copy(t, x.limbs);
    const limb borrow = limbs_sub(t, y.limbs, 0);
    limbs_copy(result.limbs, t);
    limbs_copy(t, x.limbs + LIMBS);
    limbs_finish_difference(result.limbs + LIMBS, t, limbs_sub(t, y.limbs + LIMBS, borrow));
    *r = result;
}

// r = c + a b, for a b < pR.
PRODUCT void limbs_add_product(fp_wide* r, const fp_wide* c, const fp* a, const fp* b) {
    const fp x = *a;
    const fp y = *b;
    const fp_wide addend = *c;
    fp_wide result = {{0}};
    limb sum[2 * LIMBS];
    limbs_mul_add(sum, x.limbs, y.limbs, addend.limbs);
    limbs_copy(result.limbs, sum);
    limb upper[LIMBS];
    limbs_copy(upper, sum + LIMBS);
    limbs_add(upper, addend.limbs + LIMBS, 0);
    limbs_finish_sum(result.limbs + LIMBS, upper);
    *r = result;
}

INLINE void fp_add_product_inline(fp_wide* r, const fp_wide* c, const fp* a, const fp* b) {
    limbs_add_product(r, c, a, b);
}

// Adds (2p - a) b, which is below 4p^2 like any other product.
INLINE void fp_sub_product_inline(fp_wide* r, const fp_wide* c, const fp* a, const fp* b) {
    PRIVATE_CONSTANT(twice_p, TWICE_MODULUS);
    const fp x = *a;
    limb t[LIMBS];
    fp negated;
    limbs_copy(t, twice_p.limbs);
    limbs_sub(t, x.limbs, 0);
    limbs_copy(negated.limbs, t);
    limbs_add_product(r, c, &negated, b);
}

INLINE void fp_move_if(fp* r, const fp* a, mask lanes) {
    const fp x = *a;
    fp result = *r;
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        result.limbs[i] = lanes ? x.limbs[i] : result.limbs[i];
    }
    *r = result;
}

INLINE mask fp_is_zero_inline(const fp* a) {
    const fp x = *a;
    limb any = 0;
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        any |= x.limbs[i];
    }
    return mask_of(any == 0);
}

INLINE void fp_constant(fp* r, CONSTANT fp_stored* stored) {
    PRIVATE_CONSTANT(value, *stored);
    fp_from_limbs(r, value.limbs);
}

INLINE void fp_load(fp* r, GLOBAL const fp_stored* array, word index) {
    const fp_stored stored = array[index];
    fp_from_limbs(r, stored.limbs);
}

INLINE void fp_store(GLOBAL fp_stored* array, word index, const fp* a) {
    fp_stored stored = {{0}};
    limbs_of(stored.limbs, a);
    array[index] = stored;
}

INLINE void fp_pack_words(fp* r, const word* words) {
    limb t[LIMBS] = {0};
    UNROLL
    for (int i = 0; i < FIELD_WORDS; i++) {
        t[32 * i / LIMB_BITS] |= (limb)words[i] << (32 * i % LIMB_BITS);
    }
    fp_from_limbs(r, t);
}

INLINE void fp_unpack_words(word* words, const fp* a) {
    const fp x = *a;
    UNROLL
    for (int i = 0; i < FIELD_WORDS; i++) {
        words[i] = (word)(x.limbs[32 * i / LIMB_BITS] >> (32 * i % LIMB_BITS));
    }
}
