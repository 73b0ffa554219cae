// The products of fp_vector.h on eight lanes of 52-bit limbs.
#pragma once

#define SPARE_BITS (LIMBS * LIMB_BITS - FIELD_BITS)

// The most times p that a factor may be. With as much again added, it must stay below R.
#define FACTOR_LIMIT (SPARE_BITS >= 22 ? MAGNITUDE_LIMIT : RADIX_OVER_MODULUS / 2)

// With this many spare bits, 2^12 products can be summed, and the reduction still comes out
// settled. With fewer it ends by subtracting a multiple of p.
#define HAS_ROOM (SPARE_BITS >= 35)

// Whether a short reduction leaves its carries to the next product, which carries anyway. Its limbs
// are then up to 47 * 2^52, which still leaves a limb room for a magnitude of 80.
#define DEFERS_CARRIES (HAS_ROOM && LIMBS <= 8 && MINUS_BETA == 1 && XI_REAL <= 1)

#define SETTLED_MAGNITUDE (HAS_ROOM ? 2 : 1)

#include "targets/cpu/fp_vector.h"
#include "targets/cpu/ifma_instructions.h"

#ifdef PAIRWARP_CHECKED
INLINE value_bounds bounds_of_product(value_bounds a, value_bounds b) {
    const double factors = (a.value + FACTOR_LIMIT) * (b.value + FACTOR_LIMIT);
    return {factors / RADIX_OVER_MODULUS, 2 * LIMBS - 1, false};
}

// A reduction adds to each limb, and without room it then subtracts up to `value` times p.
INLINE value_bounds bounds_of_reduction(value_bounds wide, bool carried) {
    const double limbs = wide.limb + 2 * LIMBS + 1 + (HAS_ROOM ? 0 : wide.value + 2);
    REQUIRE_BOUND(limbs <= LIMB_LIMIT);
    REQUIRE_BOUND(!HAS_ROOM || wide.value + 1 <= SETTLED.value);
    return {SETTLED.value, carried ? SETTLED.limb : limbs, false};
}

INLINE void require_factor(const long_word* limbs, value_bounds bounds) {
    require_magnitude(limbs, bounds);
    REQUIRE_BOUND(bounds.value <= FACTOR_LIMIT);
}
#endif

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
