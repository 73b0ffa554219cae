// Inversion in Fp by Bernstein and Yang's binary GCD ("Fast constant-time gcd computation and
// modular inversion", 2019). It has no branch on data, so all lanes run it together, and it
// needs a thirtieth of the multiplications of Fermat's power.
//
// Integers here are GCD_DIGITS signed words of 30 bits each, lowest first. Only the top one may be
// negative.
#pragma once

#include "field/fp.h"

#define GCD_STEPS 30
#define GCD_DIGIT_MASK ((1U << GCD_STEPS) - 1)

// 2^30 times the effect of 30 division steps: (f, g) becomes (ff f + fg g, gf f + gg g) / 2^30.
// Each row's absolute values sum to at most 2^30.
typedef struct {
    word ff, fg, gf, gg;
} gcd_transition;

// Thirty division steps (section 8), which only the low digits of f and g decide.
INLINE void gcd_divide(gcd_transition* t, word* delta, word f, word g) {
    word ff = word_of(1);
    word fg = word_of(0);
    word gf = word_of(0);
    word gg = word_of(1);
    for (int step = 0; step < GCD_STEPS; step++) {
        // If g is odd, g -= f when delta > 0, and the old g replaces f; otherwise g += f.
        const mask odd = word_bit(g, 0);
        const mask positive = word_bit(word_of(0) - *delta, 31);
        const mask swap = odd & positive;
        g += ((f ^ positive) - positive) & odd;
        gf += ((ff ^ positive) - positive) & odd;
        gg += ((fg ^ positive) - positive) & odd;
        f += g & swap;
        ff = (ff + (gf & swap)) << 1;
        fg = (fg + (gg & swap)) << 1;
        g >>= 1;
        *delta = ((*delta ^ swap) - swap) + 1;
    }
    t->ff = ff;
    t->fg = fg;
    t->gf = gf;
    t->gg = gg;
}

// r = (x a + y b + multiple * p) / 2^30, where the division is exact.
INLINE void gcd_combine(word* r, word x, const word* a, word y, const word* b, word multiple) {
    long_word sum = word_signed_product(word_of(0), word_of(0));
    UNROLL
    for (int i = 0; i < GCD_DIGITS; i++) {
        sum += word_signed_product(x, a[i]) + word_signed_product(y, b[i]) +
               word_signed_product(multiple, word_of(GCD_MODULUS[i]));
        if (i > 0) {
            r[i - 1] = long_word_low(sum) & GCD_DIGIT_MASK;
        }
        sum >>= GCD_STEPS;
    }
    r[GCD_DIGITS - 1] = long_word_low(sum);
}

// r = (x a + y b) / 2^30 mod p. If a and b lie in (-2p, p), so does r: a negative operand counts
// with p added, and the multiple of p that makes the division exact is taken from (-2^30, 0].
INLINE void gcd_combine_mod_p(word* r, word x, const word* a, word y, const word* b) {
    word multiple = (x & word_bit(a[GCD_DIGITS - 1], 31)) + (y & word_bit(b[GCD_DIGITS - 1], 31));
    multiple -= ((x * a[0] + y * b[0]) * GCD_MODULUS_INVERSE + multiple) & GCD_DIGIT_MASK;
    gcd_combine(r, x, a, y, b, multiple);
}

// r = 1 / a, and zero for zero. Takes any magnitude.
INLINE void fp_invert_inline(fp* r, const fp* a) {
    // Throughout, f = d a and g = e a (mod p). In the end g = 0 and f = +-1.
    word words[FIELD_WORDS];
    word f[GCD_DIGITS];
    word g[GCD_DIGITS];
    word d[GCD_DIGITS];
    word e[GCD_DIGITS];
    fp_unpack_words(words, a);
    regroup_bits(g, GCD_DIGITS, GCD_STEPS, words, FIELD_WORDS, 32);
    UNROLL
    for (int i = 0; i < GCD_DIGITS; i++) {
        f[i] = word_of(GCD_MODULUS[i]);
        d[i] = word_of(0);
        e[i] = word_of(i == 0);
    }

    // Theorem 11.2 bounds the steps. Further ones change nothing, so lanes may wait for each other.
    word delta = word_of(1);
    for (int round = 0; round < GCD_ROUNDS; round++) {
        gcd_transition t;
        word next_f[GCD_DIGITS];
        word next_d[GCD_DIGITS];
        word rest = word_of(0);
        gcd_divide(&t, &delta, f[0], g[0]);
        gcd_combine(next_f, t.ff, f, t.fg, g, word_of(0));
        gcd_combine(g, t.gf, f, t.gg, g, word_of(0));
        gcd_combine_mod_p(next_d, t.ff, d, t.fg, e);
        gcd_combine_mod_p(e, t.gf, d, t.gg, e);
        UNROLL
        for (int i = 0; i < GCD_DIGITS; i++) {
            f[i] = next_f[i];
            d[i] = next_d[i];
            rest |= g[i];
        }
        if (!any_lane(~word_is_zero(rest))) {
            break;
        }
    }

    // Adding p twice if need be brings d from (-2p, p) into [0, p).
    for (int pass = 0; pass < 2; pass++) {
        const word one = word_of(1 << GCD_STEPS);
        gcd_combine(d, one, d, word_of(0), d, one & word_bit(d[GCD_DIGITS - 1], 31));
    }
    fp negated;
    regroup_bits(words, FIELD_WORDS, 32, d, GCD_DIGITS, GCD_STEPS);
    fp_pack_words(r, words);
    fp_neg(&negated, r);
    fp_move_if(r, &negated, word_bit(f[GCD_DIGITS - 1], 31));

    // The raw limbs held a R, so this is 1 / (a R). Montgomery form wants R / a.
    fp r_cubed;
    fp_constant(&r_cubed, &MONTGOMERY_R_CUBED);
    fp_mul_inline(r, r, &r_cubed);
}

OUTLINE void fp_invert(fp* r, const fp* a) {
    fp_invert_inline(r, a);
}
