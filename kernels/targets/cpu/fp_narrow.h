// The products of fp_vector.h on limbs of under 32 bits, for vector units that multiply only words:
// AVX2, AVX-512F and NEON. The generator picks each curve's width, such that WIDE_TERMS products
// and a reduction fit a column of 64 bits. So no product carries, and no wide sum.
//
// There is one copy of each product: it is some 500 instructions.
#pragma once

#define SETTLED_MAGNITUDE 2

#include "field/words.h"
#include "targets/cpu/fp_vector.h"
#include "targets/cpu/narrow_multiplier.h"

#define HALF_LIMB ((i64)1 << (LIMB_BITS - 1))

// The limbs of one operand that a pass of a product keeps in registers.
#define PASSES ((LIMBS + FACTOR_REGISTERS - 1) / FACTOR_REGISTERS)
#define PASS_LIMBS ((LIMBS + PASSES - 1) / PASSES)

#ifdef PAIRWARP_CHECKED
// A wide value's bounds count its products. That is all that the widths rest on, and all that
// fp_scalar.h does.
static const value_bounds ONE_PRODUCT = {1, 1, false};

INLINE void require_factor(const fp* a) {
    require_magnitude(a->limbs, a->bounds);
    REQUIRE_BOUND(2 * a->bounds.value <= RADIX_OVER_MODULUS); // for the top limb
}
#endif

// Limb i of a, or of -a, with the excess of the limb below, and within about HALF_LIMB of zero.
INLINE factor_word factor_limb(const fp* a, int i, bool negate) {
    const auto raised = [&](int k) {
        return negate ? HALF_LIMB - a->limbs[k] : HALF_LIMB + a->limbs[k];
    };
    const long_word own = (i + 1 < LIMBS ? raised(i) & LIMB_MASK : raised(i)) - HALF_LIMB;
    return factor_of(i > 0 ? own + shift_down(raised(i - 1), LIMB_BITS) : own);
}

// r = c + a b, or c - a b, column by column. c may be null.
INLINE void add_product(fp_wide* r, const fp_wide* c, const fp* a, const fp* b, bool subtract) {
    CHECKED(require_factor(a); require_factor(b));
    CHECKED(r->bounds = c ? bounds_of_sum(c->bounds, ONE_PRODUCT) : ONE_PRODUCT);
    factor_word y[LIMBS];
    UNROLL
    for (int j = 0; j < LIMBS; j++) {
        y[j] = factor_limb(b, j, false);
    }
    UNROLL
    for (int first = 0; first < LIMBS; first += PASS_LIMBS) {
        const int end = first + PASS_LIMBS < LIMBS ? first + PASS_LIMBS : LIMBS;
        factor_word x[PASS_LIMBS];
        UNROLL
        for (int i = first; i < end; i++) {
            x[i - first] = factor_limb(a, i, subtract);
        }
        const int columns = end < LIMBS ? end + LIMBS - 1 : 2 * LIMBS;
        UNROLL
        for (int k = first; k < columns; k++) {
            const bool is_begun = first > 0 && k < first + LIMBS - 1;
            long_word column = is_begun ? r->limbs[k] : c ? c->limbs[k] : long_word{};
            start_column(y);
            UNROLL
            for (int i = first; i < end; i++) {
                if (k - i >= 0 && k - i < LIMBS) {
                    column = add_term(column, x[i - first], y[k - i]);
                }
            }
            r->limbs[k] = column;
        }
    }
}

OUTLINE void narrow_product(fp_wide* r, const fp* a, const fp* b) {
    add_product(r, nullptr, a, b, false);
}

INLINE void fp_mul_wide_inline(fp_wide* r, const fp* a, const fp* b) {
    narrow_product(r, a, b);
}

OUTLINE __attribute__((nonnull)) void fp_add_product_inline(fp_wide* r, const fp_wide* c,
                                                            const fp* a, const fp* b) {
    add_product(r, c, a, b, false);
}

OUTLINE __attribute__((nonnull)) void fp_sub_product_inline(fp_wide* r, const fp_wide* c,
                                                            const fp* a, const fp* b) {
    add_product(r, c, a, b, true);
}

// Twice the products above the diagonal, plus those on it.
OUTLINE void narrow_square(fp_wide* r, const fp* a) {
    CHECKED(require_factor(a); r->bounds = ONE_PRODUCT);
    factor_word x[LIMBS];
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        x[i] = factor_limb(a, i, false);
    }
    UNROLL
    for (int k = 0; k < 2 * LIMBS; k++) {
        long_word column = {};
        UNROLL
        for (int i = 0; 2 * i < k; i++) {
            if (k - i < LIMBS) {
                column = add_term(column, x[i], x[k - i]);
            }
        }
        column += column;
        r->limbs[k] = k % 2 == 0 ? add_term(column, x[k / 2], x[k / 2]) : column;
    }
}

INLINE void fp_sqr_wide_inline(fp_wide* r, const fp* a) {
    narrow_square(r, a);
}

typedef struct {
    factor_word folded[LIMBS], plain[LIMBS];
} moduli;

static constexpr moduli MODULI = [] {
    moduli both = {};
    for (int i = 0; i < LIMBS; i++) {
        both.folded[i] = factor_word{} + FOLDED_MODULUS[i];
        both.plain[i] = factor_word{} + (i32)MODULUS.limbs[i];
    }
    return both;
}();

// Montgomery's reduction, in LIMBS + 1 steps: the extra one leaves room for any sum of products.
//
// All but the last add a multiple of f p, which ends in -1 (Orup, 1995). Then the multiple is the
// column's own low bits, and it cancels them with no product. FOLDED_MODULUS is the rest of f p.
// As f is within half a limb of zero, the result is between -p / 2 and 3p / 2, give or take a hair.
OUTLINE void narrow_reduce(fp* r, const fp_wide* a) {
    REQUIRE_BOUND(a->bounds.limb <= WIDE_TERMS);
    // Each column is raised by 2^63, less what that adds to the carry into it, to make it unsigned.
    const i64 excess = (i64)1 << (63 - LIMB_BITS);
    long_word carry = long_word{} + excess;
    long_word begun[2 * LIMBS];
    UNROLL
    for (int first = 0; first < LIMBS; first += PASS_LIMBS) {
        const int end = first + PASS_LIMBS < LIMBS ? first + PASS_LIMBS : LIMBS + 1;
        factor_word multiples[PASS_LIMBS + 1];
        const int columns = end < LIMBS ? end + LIMBS : 2 * LIMBS;
        UNROLL
        for (int k = first; k < columns; k++) {
            long_word column = first > 0 && k < first + LIMBS ? begun[k] : a->limbs[k];
            const moduli* p = start_column(&MODULI);
            const int known = end < k ? end : k;
            UNROLL
            for (int i = first; i < known; i++) {
                if (i == LIMBS) {
                    column = add_term(column, multiples[i - first], p->plain[k - i]);
                } else if (k - i <= LIMBS) {
                    column = add_term(column, multiples[i - first], p->folded[k - i - 1]);
                }
            }
            if (k >= end && end < LIMBS) {
                begun[k] = column;
                continue;
            }
            column =
                wrapping_sum(column, wrapping_sum(carry, long_word{} + (INT64_MAX - excess + 1)));
            if (k < LIMBS) {
                multiples[k - first] = factor_of(column & LIMB_MASK);
            } else if (k == LIMBS) {
                const long_word product = add_term(long_word{}, factor_of(column),
                                                   factor_word{} + (i32)MONTGOMERY_FACTOR);
                multiples[k - first] = factor_of(product & LIMB_MASK);
                column = add_term(column, multiples[k - first], p->plain[0]);
            } else {
                r->limbs[k - LIMBS - 1] = column & LIMB_MASK;
            }
            carry = shift_down(column, LIMB_BITS);
        }
    }
    r->limbs[LIMBS - 1] = carry - excess;
    CHECKED(r->bounds = SETTLED);
}

INLINE void fp_reduce_inline(fp* r, const fp_wide* a) {
    narrow_reduce(r, a);
}

INLINE void fp_reduce_short_inline(fp* r, const fp_wide* a) {
    narrow_reduce(r, a);
}

// Subtracts about the nearest multiple of p, by the top limb's quotient.
OUTLINE void narrow_settle(fp* a) {
    CHECKED(require_magnitude(a->limbs, a->bounds));
    REQUIRE_BOUND(!a->bounds.unreduced);
    const long_word top = a->limbs[LIMBS - 1] + shift_down(a->limbs[LIMBS - 2], LIMB_BITS);
    const long_word scaled =
        add_term(long_word{} + ((i64)1 << 31), factor_of(top), factor_word{} - TOP_LIMB_RECIPROCAL);
    const factor_word minus_quotient = factor_of(shift_down(scaled, 32));
    const moduli* p = start_column(&MODULI);
    long_word carry = {};
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        const long_word limb_sum = add_term(a->limbs[i], minus_quotient, p->plain[i]);
        a->limbs[i] = (i + 1 < LIMBS ? limb_sum & LIMB_MASK : limb_sum) + carry;
        carry = limb_sum >> LIMB_BITS;
    }
    CHECKED(a->bounds = SETTLED);
}

INLINE void fp_settle(fp* a) {
    narrow_settle(a);
}

// As with IFMA, only a curve with little room, or with a large xi, has anything to do.
INLINE void fp_trim(fp* a) {
    if (RADIX_OVER_MODULUS / 2 < MAGNITUDE_LIMIT) {
        fp_settle(a);
    }
}

INLINE void fp_pack_words(fp* r, const word* words) {
    word limbs[LIMBS];
    regroup_bits(limbs, LIMBS, LIMB_BITS, words, FIELD_WORDS, 32);
    for (int i = 0; i < LIMBS; i++) {
        r->limbs[i] = word_sign_extend(limbs[i]);
    }
    CHECKED(r->bounds = SETTLED);
}

INLINE void fp_unpack_words(word* words, const fp* a) {
    long_word canonical[LIMBS];
    word limbs[LIMBS];
    canonical_limbs(canonical, a);
    for (int i = 0; i < LIMBS; i++) {
        limbs[i] = long_word_low(canonical[i]);
    }
    regroup_bits(words, FIELD_WORDS, 32, limbs, LIMBS, LIMB_BITS);
}
