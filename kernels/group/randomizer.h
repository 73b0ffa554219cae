// Randomizers: the secret scalars of a batch check, one for each row.
//
// A randomizer is 2^n + a + b lambda, where a and b are n = security_bits / 2 secret bits each.
// Its norm a^2 - ab + b^2 is far below r, so different (a, b) give different scalars modulo r. The
// forced bit keeps the scalar from zero whatever the secret bits are. Those alternate between a
// and b, from the top down.
#pragma once

#include "abi.h"
#include "field/fr.h"
#include "group/point.h"
#include "hash/sha256.h"

// A row's 256 secret bits: SHA-256(seed || row). This and the recoding keep off a GPU's stack.
INLINE void draw_randomizer(word* bits, const randomizer_seed* seed, word row) {
    word block[16];
    for (int i = 0; i < 16; i++) {
        block[i] = word_of(i < 8 ? seed->words[i] : 0);
    }
    block[8] = row;
    block[9] = word_of(0x80000000);
    block[15] = word_of(36 * 8);
    sha256_start(bits);
    sha256_compress_inline(bits, block, mask_of(true));
}

// r = R times the randomizer, in Fr.
OUTLINE void randomizer_in_fr(fr* r, const word* bits, u32 security_bits) {
    const u32 n = security_bits / 2;
    fr parts[2]; // 2^n + a, and b
    for (u32 i = 0; i < FR_DIGITS; i++) {
        parts[0].digits[i] = word_of(i == n / FR_DIGIT_BITS ? 1U << (n % FR_DIGIT_BITS) : 0);
        parts[1].digits[i] = word_of(0);
    }
    for (u32 bit = 0; bit < security_bits; bit++) {
        const u32 place = n - 1 - bit / 2;
        parts[bit % 2].digits[place / FR_DIGIT_BITS] |= ((bits[bit / 32] >> (bit % 32)) & 1)
                                                        << (place % FR_DIGIT_BITS);
    }
    fr_mul_constant(&parts[0], &parts[0], FR_R_SQUARED);
    fr_mul_constant(&parts[1], &parts[1], FR_LAMBDA_R_SQUARED);
    fr_add(r, &parts[0], &parts[1]);
}

// A randomizer in base 4, over Z[lambda]. Each of the 16 residues modulo 4 has a digit that is 0,
// 1, 2 or theta = 1 - lambda, times a unit +-lambda^k. So an addition takes in four secret bits,
// from a table of three points. The residue a + b lambda is stored as a + 4b.
typedef struct {
    word top;
    word lower[4]; // eight to a word, from the top down
} randomizer_digits;

// The lanes whose residue is in one of the sets DIGITS_..., which the generator derives.
INLINE mask digit_is_in(u32 set, word residue) {
    return word_bit(word_of(set) >> residue, 0);
}

INLINE void recode_randomizer(randomizer_digits* r, const word* bits, u32 security_bits) {
    word a_carry = word_of(0);
    word b_carry = word_of(0);
    UNROLL
    for (int i = 3; i >= 0; i--) {
        r->lower[i] = word_of(0);
        for (int shift = 32U * i < security_bits ? 28 : -1; shift >= 0; shift -= 4) {
            const word four = bits[i] >> shift;
            const word a = 2 * (four & 1) + ((four >> 2) & 1) + a_carry;
            const word b = (four & 2) + ((four >> 3) & 1) + b_carry;
            const word residue = (a & 3) + 4 * (b & 3);
            r->lower[i] |= residue << shift;
            a_carry = (a >> 2) - digit_is_in(DIGITS_WITH_NEGATIVE_A, residue);
            b_carry = (b >> 2) - digit_is_in(DIGITS_WITH_NEGATIVE_B, residue);
        }
    }
    r->top = 1 + a_carry + 4 * b_carry; // 1, 2, 1 + lambda and 2 + lambda are all digits
}

#define TEMPLATE "group/randomizer.inc.h"
#include "field/each_field.h"
