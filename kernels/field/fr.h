// Fr, the integers modulo the groups' order r, for the scalars of multi-scalar sums.
//
// An element is FR_DIGITS words of FR_DIGIT_BITS bits each, lowest first, so that a whole column of
// a product fits a long_word. R is 2^(FR_DIGITS * FR_DIGIT_BITS), which is over 4r.
//
// Results lie in [1, r], and not in [0, r): zeros are what a kernel that did not run leaves.
#pragma once

#include "field/words.h"

#define FR_DIGIT_MASK ((1U << FR_DIGIT_BITS) - 1)
#define FR_WORDS ((SCALAR_BYTES + 3) / 4)

typedef struct {
    word digits[FR_DIGITS];
} fr;

INLINE void fr_constant(fr* r, CONSTANT u32* digits) {
    for (int i = 0; i < FR_DIGITS; i++) {
        r->digits[i] = word_of(digits[i]);
    }
}

// Whether the digits are all zero, as those of no result are.
INLINE mask fr_is_unwritten(const fr* a) {
    word any = word_of(0);
    for (int i = 0; i < FR_DIGITS; i++) {
        any |= a->digits[i];
    }
    return word_is_zero(any);
}

// From [0, 2r] to [1, r].
OUTLINE void fr_reduce(fr* a) {
    fr less;
    word borrow = word_of(0);
    for (int i = 0; i < FR_DIGITS; i++) {
        const word difference = a->digits[i] - FR_MODULUS[i] - borrow;
        less.digits[i] = difference & FR_DIGIT_MASK;
        borrow = difference >> 31;
    }
    const mask is_over = word_is_zero(borrow) & ~fr_is_unwritten(&less);
    const mask is_zero = fr_is_unwritten(a);
    for (int i = 0; i < FR_DIGITS; i++) {
        a->digits[i] =
            word_select(is_over, less.digits[i], a->digits[i]) | (is_zero & FR_MODULUS[i]);
    }
}

// Takes operands up to r.
OUTLINE void fr_add(fr* r, const fr* a, const fr* b) {
    word carry = word_of(0);
    for (int i = 0; i < FR_DIGITS; i++) {
        carry += a->digits[i] + b->digits[i];
        r->digits[i] = carry & FR_DIGIT_MASK;
        carry >>= FR_DIGIT_BITS;
    }
    fr_reduce(r);
}

// r = a b / R, by Montgomery's method, a column at a time. Takes a product of up to r R.
OUTLINE void fr_mul(fr* r, const fr* a, const fr* b) {
    word multiple[FR_DIGITS];
    fr product;
    long_word sum = word_signed_product(word_of(0), word_of(0));
    for (int column = 0; column < 2 * FR_DIGITS; column++) {
        const int first = column < FR_DIGITS ? 0 : column - FR_DIGITS + 1;
        for (int i = first; i < FR_DIGITS && i < column; i++) {
            sum += word_signed_product(a->digits[i], b->digits[column - i]) +
                   word_signed_product(multiple[i], word_of(FR_MODULUS[column - i]));
        }
        if (column < FR_DIGITS) {
            sum += word_signed_product(a->digits[column], b->digits[0]);
            multiple[column] = (long_word_low(sum) * FR_MONTGOMERY_FACTOR) & FR_DIGIT_MASK;
            sum += word_signed_product(multiple[column], word_of(FR_MODULUS[0]));
        } else {
            product.digits[column - FR_DIGITS] = long_word_low(sum) & FR_DIGIT_MASK;
        }
        sum >>= FR_DIGIT_BITS;
    }
    *r = product;
    fr_reduce(r);
}

// Row `row` of big-endian numbers of SCALAR_BYTES, as it is.
OUTLINE void fr_read(fr* r, GLOBAL const u8* bytes, word row) {
    word words[FR_WORDS];
    for (int i = 0; i < FR_WORDS; i++) {
        words[i] = word_of(0);
    }
    for (u32 place = 0; place < SCALAR_BYTES; place++) {
        const word byte = word_load_byte(bytes, (row + 1) * SCALAR_BYTES - (place + 1));
        words[place / 4] |= byte << (8 * (place % 4));
    }
    regroup_bits(r->digits, FR_DIGITS, FR_DIGIT_BITS, words, FR_WORDS, 32);
}

// Writes a, or zeros in the lanes `unwritten`.
OUTLINE void fr_write(GLOBAL u8* bytes, word row, const fr* a, mask unwritten) {
    word words[FR_WORDS];
    regroup_bits(words, FR_WORDS, 32, a->digits, FR_DIGITS, FR_DIGIT_BITS);
    for (u32 place = 0; place < SCALAR_BYTES; place++) {
        word_store_byte(bytes, (row + 1) * SCALAR_BYTES - (place + 1),
                        (words[place / 4] >> (8 * (place % 4))) & ~unwritten);
    }
}
