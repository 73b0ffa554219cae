// Fr, the integers modulo the groups' order r: scalars, and the values of polynomials.
//
// An element is FR_DIGITS words of FR_DIGIT_BITS bits each, lowest first, so that a whole column of
// a product fits a long_word. R is 2^(FR_DIGITS * FR_DIGIT_BITS), which is over 4r.
//
// Results lie in [1, r], and not in [0, r): zeros are what a kernel that did not run leaves.
#pragma once

#include "field/words.h"

#define FR_DIGIT_MASK ((1U << FR_DIGIT_BITS) - 1)
#define FR_WORDS (SCALAR_BYTES / 4)

typedef struct {
    word digits[FR_DIGITS];
} fr;

INLINE void fr_constant(fr* r, CONSTANT u32* digits) {
    UNROLL
    for (int i = 0; i < FR_DIGITS; i++) {
        r->digits[i] = word_of(digits[i]);
    }
}

// Whether the digits are all zero, as those of no result are.
INLINE mask fr_is_unwritten(const fr* a) {
    word any = word_of(0);
    UNROLL
    for (int i = 0; i < FR_DIGITS; i++) {
        any |= a->digits[i];
    }
    return word_is_zero(any);
}

// From [0, 2r] to [1, r].
INLINE void fr_reduce(fr* a) {
    fr less;
    word borrow = word_of(0);
    UNROLL
    for (int i = 0; i < FR_DIGITS; i++) {
        const word difference = a->digits[i] - FR_MODULUS[i] - borrow;
        less.digits[i] = difference & FR_DIGIT_MASK;
        borrow = difference >> 31;
    }
    const mask is_over = word_is_zero(borrow) & ~fr_is_unwritten(&less);
    const mask is_zero = fr_is_unwritten(a);
    UNROLL
    for (int i = 0; i < FR_DIGITS; i++) {
        a->digits[i] =
            word_select(is_over, less.digits[i], a->digits[i]) | (is_zero & FR_MODULUS[i]);
    }
}

// Takes operands up to r.
OUTLINE void fr_add(fr* r, const fr* a, const fr* b) {
    word carry = word_of(0);
    UNROLL
    for (int i = 0; i < FR_DIGITS; i++) {
        carry += a->digits[i] + b->digits[i];
        r->digits[i] = carry & FR_DIGIT_MASK;
        carry >>= FR_DIGIT_BITS;
    }
    fr_reduce(r);
}

// The same. It adds r, and the two's complement of b.
OUTLINE void fr_sub(fr* r, const fr* a, const fr* b) {
    word carry = word_of(1);
    UNROLL
    for (int i = 0; i < FR_DIGITS; i++) {
        carry += a->digits[i] + FR_MODULUS[i] + (b->digits[i] ^ FR_DIGIT_MASK);
        r->digits[i] = carry & FR_DIGIT_MASK;
        carry >>= FR_DIGIT_BITS;
    }
    fr_reduce(r);
}

INLINE void fr_move_if(fr* r, const fr* a, mask lanes) {
    UNROLL
    for (int i = 0; i < FR_DIGITS; i++) {
        r->digits[i] = word_select(lanes, a->digits[i], r->digits[i]);
    }
}

// r = a b / R, by Montgomery's method. Takes a product of up to r R.
OUTLINE void fr_mul(fr* r, const fr* a, const fr* b) {
    const long_word zero = word_sign_extend(word_of(0));
    long_word columns[FR_DIGITS];
    UNROLL
    for (int j = 0; j < FR_DIGITS; j++) {
        columns[j] = zero;
    }
    NO_UNROLL
    for (int i = 0; i < FR_DIGITS; i++) {
        const long_word lowest = columns[0] + word_signed_product(a->digits[i], b->digits[0]);
        const long_word multiple =
            low_words_product(lowest, zero + FR_MONTGOMERY_FACTOR) & FR_DIGIT_MASK;
        UNROLL
        for (int j = 1; j < FR_DIGITS; j++) {
            columns[j - 1] = columns[j] + word_signed_product(a->digits[i], b->digits[j]) +
                             low_words_product(multiple, zero + FR_MODULUS[j]);
        }
        columns[FR_DIGITS - 1] = zero;
        columns[0] += (lowest + low_words_product(multiple, zero + FR_MODULUS[0])) >> FR_DIGIT_BITS;
    }
    long_word carry = zero;
    UNROLL
    for (int j = 0; j < FR_DIGITS; j++) {
        carry += columns[j];
        r->digits[j] = long_word_low(carry) & FR_DIGIT_MASK;
        carry >>= FR_DIGIT_BITS;
    }
    fr_reduce(r);
}

OUTLINE void fr_mul_constant(fr* r, const fr* a, CONSTANT u32* digits) {
    fr constant_factor;
    fr_constant(&constant_factor, digits);
    fr_mul(r, a, &constant_factor);
}

// r = R^2 / a, which is 1 / a in Montgomery's form, by Fermat's theorem. Zero gives zero.
OUTLINE void fr_invert(fr* r, const fr* a) {
    fr power;
    fr_constant(&power, FR_ONE);
    for (int bit = FR_DIGITS * FR_DIGIT_BITS - 1; bit >= 0; bit--) {
        fr_mul(&power, &power, &power);
        if ((FR_MODULUS_MINUS_TWO[bit / FR_DIGIT_BITS] >> (bit % FR_DIGIT_BITS)) % 2 == 1) {
            fr_mul(&power, &power, a);
        }
    }
    *r = power;
}

// Row `row` of big-endian numbers of SCALAR_BYTES, as it is.
OUTLINE void fr_read(fr* r, GLOBAL const u8* bytes, word row) {
    word words[FR_WORDS];
    UNROLL
    for (int i = 0; i < FR_WORDS; i++) {
        words[FR_WORDS - 1 - i] = word_load_big_endian(bytes, row * FR_WORDS + i);
    }
    regroup_bits(r->digits, FR_DIGITS, FR_DIGIT_BITS, words, FR_WORDS, 32);
}

// Writes a, or zeros in the lanes `unwritten`.
OUTLINE void fr_write(GLOBAL u8* bytes, word row, const fr* a, mask unwritten) {
    word words[FR_WORDS];
    regroup_bits(words, FR_WORDS, 32, a->digits, FR_DIGITS, FR_DIGIT_BITS);
    UNROLL
    for (int i = 0; i < FR_WORDS; i++) {
        word_store((GLOBAL u32*)bytes, row * FR_WORDS + i,
                   word_swap_bytes(words[FR_WORDS - 1 - i]) & ~unwritten);
    }
}
