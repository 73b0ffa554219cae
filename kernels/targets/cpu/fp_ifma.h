// The field primitives of field/fp.h on eight lanes of 52-bit limbs.
//
// Values and limbs are signed and unreduced, so a sum or a difference is one instruction a limb.
// The work is done only where a value enters a product: see make_factor().
#pragma once

#include "targets/cpu/ifma_bounds.h"
#include "targets/cpu/ifma_instructions.h"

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

// Hides a table's contents from the compiler. g++ would build each constant in a scalar register
// and move it across, on a port that the arithmetic needs; a broadcast from memory is free.
//
// It also makes g++ forget what it has loaded. Otherwise it keeps constants and operands in
// registers from one product to the next, and spills sums, though a store costs two multiplies.
INLINE const limb* from_memory(const fp_stored* stored) {
    const limb* limbs = stored->limbs;
    __asm__ volatile("" : "+r"(limbs) : : "memory");
    return limbs;
}

// Moves each limb's excess into its neighbour, all at once. Limbs end within 2^11 of [0, 2^52).
INLINE void carry_once(long_word* limbs, int count) {
    UNROLL
    for (int i = count - 1; i > 0; i--) {
        limbs[i] += limbs[i - 1] >> LIMB_BITS;
        limbs[i - 1] &= LIMB_MASK;
    }
}

// Carries from the bottom up. The low 52 bits of the limbs then spell the value; the bits above
// them are stale, but for the top limb's, which hold the sign.
INLINE void carry_through(long_word* limbs) {
    UNROLL
    for (int i = 1; i < LIMBS; i++) {
        limbs[i] += limbs[i - 1] >> LIMB_BITS;
    }
}

// Subtracts the nearest multiple of p, which leaves the value within 0.51p of zero.
INLINE void subtract_quotient(long_word* limbs) {
    // The value over 2^(FIELD_BITS - 20), then over p: each step errs by under 0.005.
#if FIELD_BITS - 20 >= LIMB_BITS * (LIMBS - 1)
    const long_word leading = limbs[LIMBS - 1] >> (FIELD_BITS - 20 - LIMB_BITS * (LIMBS - 1));
#else
    const long_word leading =
        limbs[LIMBS - 1] * ((i64)1 << (LIMB_BITS * (LIMBS - 1) - (FIELD_BITS - 20))) +
        (limbs[LIMBS - 2] >> (FIELD_BITS - 20 - LIMB_BITS * (LIMBS - 2)));
#endif
    const long_word quotient = (leading * MODULUS_RECIPROCAL + ((i64)1 << 39)) >> 40;
    const limb* p = from_memory(&MODULUS);
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        limbs[i] -= quotient * splat(p[i]);
    }
}

// FACTOR_LIMIT times p, in limbs below 2^52.
static constexpr fp_stored FACTOR_BIAS = [] {
    fp_stored bias = {};
    limb carry = 0;
    for (int i = 0; i < LIMBS; i++) {
        carry += MODULUS.limbs[i] * FACTOR_LIMIT;
        bias.limbs[i] = carry & LIMB_MASK;
        carry >>= LIMB_BITS;
    }
    return bias;
}();

// A non-negative representative of a, or of -a, below R, in the form that the multiplier reads.
INLINE void make_factor(long_word* factor, const fp* a, bool negate) {
    CHECKED(require_factor(a->limbs, a->bounds));
    const limb* bias = from_memory(&FACTOR_BIAS);
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        factor[i] = negate ? splat(bias[i]) - a->limbs[i] : splat(bias[i]) + a->limbs[i];
    }
    carry_through(factor);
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

INLINE void fp_settle(fp* a) {
    CHECKED(require_magnitude(a->limbs, a->bounds));
    REQUIRE_BOUND(!a->bounds.unreduced && a->bounds.limb + a->bounds.value + 1 < LIMB_LIMIT);
    subtract_quotient(a->limbs);
    carry_once(a->limbs, LIMBS);
    CHECKED(a->bounds = SETTLED);
}

INLINE void fp_trim(fp* a) {
    if (FACTOR_LIMIT < MAGNITUDE_LIMIT) {
        fp_settle(a);
    } else if (DEFERS_CARRIES) {
        carry_once(a->limbs, LIMBS);
        CHECKED(a->bounds.limb = SETTLED.limb);
    }
}

// r = c + a b, or c - a b. The multiplier adds as it goes, so c costs nothing.
INLINE void add_product(fp_wide* r, const fp_wide* c, const fp* a, const fp* b, bool subtract) {
    long_word x[LIMBS];
    long_word y = {}; // b as a factor, one limb at a time, to spare the registers
    long_word columns[2 * LIMBS];
    make_factor(x, a, subtract);
    CHECKED(require_factor(b->limbs, b->bounds));
    const limb* bias = from_memory(&FACTOR_BIAS);
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        columns[i] = c->limbs[i];
    }
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        y = (y >> LIMB_BITS) + (b->limbs[i] + splat(bias[i]));
        columns[i + LIMBS] = c->limbs[i + LIMBS];
        UNROLL
        for (int j = 0; j < LIMBS; j++) {
            columns[i + j] = add_low_product(columns[i + j], x[j], y);
        }
        UNROLL
        for (int j = 0; j < LIMBS; j++) {
            columns[i + j + 1] = add_high_product(columns[i + j + 1], x[j], y);
        }
        r->limbs[i] = columns[i];
    }
    UNROLL
    for (int i = LIMBS; i < 2 * LIMBS; i++) {
        r->limbs[i] = columns[i];
    }
    CHECKED(r->bounds = bounds_of_sum(c->bounds, bounds_of_product(a->bounds, b->bounds)));
}

INLINE void fp_mul_wide_inline(fp_wide* r, const fp* a, const fp* b) {
    const fp_wide zero = {};
    add_product(r, &zero, a, b, false);
}

INLINE void fp_add_product_inline(fp_wide* r, const fp_wide* c, const fp* a, const fp* b) {
    add_product(r, c, a, b, false);
}

INLINE void fp_sub_product_inline(fp_wide* r, const fp_wide* c, const fp* a, const fp* b) {
    add_product(r, c, a, b, true);
}

INLINE void fp_sqr_wide_inline(fp_wide* r, const fp* a) {
    long_word x[LIMBS];
    long_word columns[2 * LIMBS] = {};
    make_factor(x, a, false);
    UNROLL
    for (int i = 1; i < LIMBS; i++) {
        UNROLL
        for (int j = 0; j < i; j++) {
            columns[i + j] = add_low_product(columns[i + j], x[j], x[i]);
            columns[i + j + 1] = add_high_product(columns[i + j + 1], x[j], x[i]);
        }
    }
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r->limbs[2 * i] = add_low_product(columns[2 * i] + columns[2 * i], x[i], x[i]);
        r->limbs[2 * i + 1] = add_high_product(columns[2 * i + 1] + columns[2 * i + 1], x[i], x[i]);
    }
    CHECKED(r->bounds = bounds_of_product(a->bounds, a->bounds));
}

// Montgomery's reduction needs no change for a signed input, as long as the shifts are signed.
INLINE void montgomery_reduce(fp* r, const fp_wide* a, bool carried) {
    CHECKED(const value_bounds bounds = bounds_of_reduction(a->bounds, carried));
    const limb* p = from_memory(&MODULUS);
    long_word t[2 * LIMBS];
    UNROLL
    for (int i = 0; i < 2 * LIMBS; i++) {
        t[i] = a->limbs[i];
    }
    // Adding multiple * p rounds limb i up to a multiple of 2^52, so its carry is known early. It
    // is one more than (limb - 1) >> 52. So t[i] holds limb - 1, and the ones cancel along the
    // chain.
    const long_word factor = splat(MONTGOMERY_FACTOR);
    t[0] -= 1;
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        const long_word multiple = add_low_product(factor, t[i], factor);
        const long_word carry = add_high_product(t[i] >> LIMB_BITS, multiple, splat(p[0]));
        UNROLL
        for (int j = 1; j < LIMBS; j++) {
            t[i + j] = add_low_product(t[i + j], multiple, splat(p[j]));
        }
        t[i + 1] += carry;
        UNROLL
        for (int j = 1; j < LIMBS; j++) {
            t[i + j + 1] = add_high_product(t[i + j + 1], multiple, splat(p[j]));
        }
    }
    t[LIMBS] += 1;
    if (!HAS_ROOM) {
        subtract_quotient(t + LIMBS);
    }
    if (carried) {
        carry_once(t + LIMBS, LIMBS);
    }
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r->limbs[i] = t[LIMBS + i];
    }
    CHECKED(r->bounds = bounds);
}

INLINE void fp_reduce_inline(fp* r, const fp_wide* a) {
    montgomery_reduce(r, a, true);
}

INLINE void fp_reduce_short_inline(fp* r, const fp_wide* a) {
    montgomery_reduce(r, a, !DEFERS_CARRIES);
}

INLINE void fp_mul_inline(fp* r, const fp* a, const fp* b) {
    fp_wide product;
    fp_mul_wide_inline(&product, a, b);
    fp_reduce_short_inline(r, &product);
}

INLINE void fp_sqr_inline(fp* r, const fp* a) {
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

// The representative of a in [0, p), with every limb in [0, 2^52).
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

OUTLINE void fp_load(fp* r, const fp_stored* array, word index) {
    for (int lane = 0; lane < LANES; lane++) {
        UNROLL
        for (int i = 0; i < LIMBS; i++) {
            r->limbs[i][lane] = (i64)array[index[lane]].limbs[i];
        }
    }
    CHECKED(r->bounds = SETTLED);
}

OUTLINE void fp_store(fp_stored* array, word index, const fp* a) {
    long_word limbs[LIMBS];
    canonical_limbs(limbs, a);
    for (int lane = 0; lane < LANES; lane++) {
        UNROLL
        for (int i = 0; i < LIMBS; i++) {
            array[index[lane]].limbs[i] = (limb)limbs[i][lane];
        }
    }
}

INLINE void fp_pack_words(fp* r, const word* words) {
    for (int i = 0; i < LIMBS; i++) {
        r->limbs[i] = long_word{};
    }
    for (int i = 0; i < FIELD_WORDS; i++) {
        const int place = 32 * i / LIMB_BITS;
        const int shift = 32 * i % LIMB_BITS;
        const long_word bits = __builtin_convertvector(words[i], long_word);
        r->limbs[place] |= (bits & (LIMB_MASK >> shift)) << shift;
        if (place + 1 < LIMBS) {
            r->limbs[place + 1] |= bits >> (LIMB_BITS - shift);
        }
    }
    CHECKED(r->bounds = SETTLED);
}

INLINE void fp_unpack_words(word* words, const fp* a) {
    long_word limbs[LIMBS];
    canonical_limbs(limbs, a);
    for (int i = 0; i < FIELD_WORDS; i++) {
        const int place = 32 * i / LIMB_BITS;
        const int shift = 32 * i % LIMB_BITS;
        words[i] = long_word_low(limbs[place] >> shift);
        if (place + 1 < LIMBS && LIMB_BITS - shift < 32) {
            words[i] |= long_word_low(limbs[place + 1]) << (LIMB_BITS - shift);
        }
    }
}
