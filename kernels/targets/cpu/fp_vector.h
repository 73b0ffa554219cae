// The field primitives of field/fp.h that all vector targets share.
//
// Values and limbs are signed and unreduced, so a sum or a difference is one instruction a limb.
// The work is done only where a value enters a product. That is left to fp_ifma.h and fp_narrow.h.
#pragma once

#include "targets/cpu/vector_bounds.h"
#include "targets/cpu/vector_transpose.h"

typedef struct {
    long_word limbs[LIMBS];
    CHECKED(value_bounds bounds;)
} fp;

typedef struct {
    long_word limbs[2 * LIMBS];
    CHECKED(value_bounds bounds;)
} fp_wide;

#define LIMB_MASK (((i64)1 << LIMB_BITS) - 1)

INLINE long_word splat(limb value) {
    return long_word{} + (i64)value;
}

// AVX2 has no signed shift of 64 bits. Where only the low word is wanted, this one is as good.
INLINE long_word shift_down(long_word a, int bits) {
    typedef u64 unsigned_long_word __attribute__((vector_size(sizeof(long_word))));
    return (long_word)((unsigned_long_word)a >> bits);
}

INLINE void fp_settle(fp* a); // which must leave a within p of zero
INLINE void fp_mul_wide_inline(fp_wide* r, const fp* a, const fp* b);
INLINE void fp_sqr_wide_inline(fp_wide* r, const fp* a);
INLINE void fp_reduce_short_inline(fp* r, const fp_wide* a);

// Moves each limb's excess into its neighbour, all at once. Limbs end nearly in range.
INLINE void carry_once(long_word* limbs, int count) {
    UNROLL
    for (int i = count - 1; i > 0; i--) {
        limbs[i] += limbs[i - 1] >> LIMB_BITS;
        limbs[i - 1] &= LIMB_MASK;
    }
}

// Carries from the bottom up. The low LIMB_BITS of the limbs then spell the value; the bits
// above them are stale, but for the top limb's, which hold the sign.
INLINE void carry_through(long_word* limbs) {
    UNROLL
    for (int i = 1; i < LIMBS; i++) {
        limbs[i] += limbs[i - 1] >> LIMB_BITS;
    }
}

INLINE void fp_add(fp* r, const fp* a, const fp* b) {
    CHECKED(r->bounds = bounds_of_sum(a->bounds, b->bounds));
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r->limbs[i] = a->limbs[i] + b->limbs[i];
    }
}

INLINE void fp_add_unreduced(fp* r, const fp* a, const fp* b) {
    fp_add(r, a, b);
    CHECKED(r->bounds.unreduced = true);
}

INLINE void fp_sub(fp* r, const fp* a, const fp* b) {
    CHECKED(r->bounds = bounds_of_sum(a->bounds, b->bounds));
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r->limbs[i] = a->limbs[i] - b->limbs[i];
    }
}

INLINE void fp_mul_inline(fp* r, const fp* a, const fp* b) {
    REQUIRE_BOUND(!b->bounds.unreduced);
    fp_wide product;
    fp_mul_wide_inline(&product, a, b);
    fp_reduce_short_inline(r, &product);
}

INLINE void fp_sqr_inline(fp* r, const fp* a) {
    REQUIRE_BOUND(!a->bounds.unreduced);
    fp_wide square;
    fp_sqr_wide_inline(&square, a);
    fp_reduce_short_inline(r, &square);
}

INLINE void fp_wide_add(fp_wide* r, const fp_wide* a, const fp_wide* b) {
    CHECKED(r->bounds = bounds_of_sum(a->bounds, b->bounds));
    UNROLL
    for (int i = 0; i < 2 * LIMBS; i++) {
        r->limbs[i] = a->limbs[i] + b->limbs[i];
    }
}

INLINE void fp_wide_sub(fp_wide* r, const fp_wide* a, const fp_wide* b) {
    CHECKED(r->bounds = bounds_of_sum(a->bounds, b->bounds));
    UNROLL
    for (int i = 0; i < 2 * LIMBS; i++) {
        r->limbs[i] = a->limbs[i] - b->limbs[i];
    }
}

INLINE void fp_move_if(fp* r, const fp* a, mask lanes) {
    const long_word chosen = word_sign_extend(lanes);
    CHECKED(r->bounds = bounds_of_either(r->bounds, a->bounds));
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r->limbs[i] ^= (r->limbs[i] ^ a->limbs[i]) & chosen;
    }
}

// The representative of a in [0, p), with every limb in range.
OUTLINE void canonical_limbs(long_word* limbs, const fp* a) {
    fp settled = *a;
    long_word more[LIMBS];
    fp_settle(&settled);
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        more[i] = settled.limbs[i] + (i64)MODULUS.limbs[i];
    }
    carry_through(settled.limbs);
    carry_through(more);
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        limbs[i] = (settled.limbs[LIMBS - 1] < 0 ? more[i] : settled.limbs[i]) & LIMB_MASK;
    }
}

INLINE mask fp_is_zero_inline(const fp* a) {
    long_word limbs[LIMBS];
    long_word any = {};
    canonical_limbs(limbs, a);
    for (int i = 0; i < LIMBS; i++) {
        any |= limbs[i];
    }
    return long_word_low(any == 0);
}

INLINE void fp_constant(fp* r, const fp_stored* stored) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r->limbs[i] = splat(stored->limbs[i]);
    }
    CHECKED(r->bounds = stored == &FIELD_ZERO ? value_bounds{} : SETTLED);
}

// In memory, a column of 64 bits holds one limb or two.
#define COLUMN_LIMBS (int)(8 / sizeof(limb))

OUTLINE void fp_load(fp* r, const fp_stored* array, word index) {
    const u8* rows[LANES];
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        rows[lane] = (const u8*)&array[index[lane]];
    }
    long_word pair[2];
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        if (i % (2 * COLUMN_LIMBS) == 0) {
            load_columns(pair, rows, i / COLUMN_LIMBS);
        }
        const long_word column = pair[i / COLUMN_LIMBS % 2];
        r->limbs[i] = COLUMN_LIMBS == 1 ? column
                      : i % 2 == 0      ? column & LIMB_MASK
                                        : shift_down(column, 32);
    }
    CHECKED(r->bounds = SETTLED);
}

OUTLINE void fp_store(fp_stored* array, word index, const fp* a) {
    long_word limbs[LIMBS];
    canonical_limbs(limbs, a);
    u8* rows[LANES];
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        rows[lane] = (u8*)&array[index[lane]];
    }
    UNROLL
    for (int first = 0; first < LIMBS; first += 2 * COLUMN_LIMBS) {
        long_word pair[2] = {};
        UNROLL
        for (int i = 0; i < 2 * COLUMN_LIMBS; i++) {
            if (first + i < LIMBS) {
                pair[i / COLUMN_LIMBS] |= limbs[first + i] << (32 * (i % COLUMN_LIMBS));
            }
        }
        store_columns(rows, first / COLUMN_LIMBS, pair);
    }
}
