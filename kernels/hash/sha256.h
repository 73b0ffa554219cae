// SHA-256 (FIPS 180-4), one text a lane.
#pragma once

#include "hash/text.h"

// The blocks of the padded text: it gains a byte 0x80 and an eight-byte length.
INLINE word sha256_block_count(const hash_text* text) {
    return (text_length(text) + 9 + 63) / 64;
}

// Block `index` of the padded text.
OUTLINE void sha256_padded_block(word* block, const hash_text* text, u32 index) {
    for (u32 i = 0; i < 16; i++) {
        word bytes = word_of(0);
        for (u32 j = 0; j < 4 && 64 * index + 4 * i + 3 >= text->zeros; j++) {
            bytes = (bytes << 8) | text_byte(text, 64 * index + 4 * i + j, 0x80);
        }
        block[i] = bytes;
    }
    const mask last = word_equal(sha256_block_count(text), word_of(index + 1));
    block[14] |= (text_length(text) >> 29) & last;
    block[15] |= (text_length(text) << 3) & last;
}

INLINE void sha256_start(word* state) {
    for (int i = 0; i < 8; i++) {
        state[i] = word_of(SHA256_INITIAL_STATE[i]);
    }
}

INLINE word rotate_right(word a, u32 bits) {
    return (a >> bits) | (a << (32 - bits));
}

// Absorbs one block, in the lanes that are `active`.
INLINE void sha256_compress_inline(word* state, const word* block, mask active) {
    word schedule[16];
    word v[8];
    UNROLL
    for (int i = 0; i < 16; i++) {
        schedule[i] = block[i];
        v[i % 8] = state[i % 8];
    }
    NO_UNROLL
    for (int first = 0; first < 64; first += 16) {
        UNROLL
        for (int i = 0; i < 16; i++) {
            // The working variables rotate through v in place of moving: a is v[-i], b is v[1 - i].
            const word a = v[(16 - i) % 8];
            const word e = v[(20 - i) % 8];
            const word choice = word_select(e, v[(21 - i) % 8], v[(22 - i) % 8]);
            const word majority = word_select(a ^ v[(17 - i) % 8], v[(18 - i) % 8], a);
            const word t = v[(23 - i) % 8] + choice + SHA256_ROUND_CONSTANTS[first + i] +
                           schedule[i] +
                           (rotate_right(e, 6) ^ rotate_right(e, 11) ^ rotate_right(e, 25));
            v[(19 - i) % 8] += t;
            v[(23 - i) % 8] =
                t + majority + (rotate_right(a, 2) ^ rotate_right(a, 13) ^ rotate_right(a, 22));

            const word early = schedule[(i + 1) % 16];
            const word late = schedule[(i + 14) % 16];
            schedule[i] += schedule[(i + 9) % 16] +
                           (rotate_right(early, 7) ^ rotate_right(early, 18) ^ (early >> 3)) +
                           (rotate_right(late, 17) ^ rotate_right(late, 19) ^ (late >> 10));
        }
    }
    UNROLL
    for (int i = 0; i < 8; i++) {
        state[i] += v[i] & active;
    }
}

OUTLINE void sha256_compress(word* state, const word* block, mask active) {
    sha256_compress_inline(state, block, active);
}

// The eight words of the text's digest.
OUTLINE void sha256(word* digest, const hash_text* text) {
    const word blocks = sha256_block_count(text);
    sha256_start(digest);
    for (u32 index = 0; any_lane(word_less(word_of(index), blocks)); index++) {
        word block[16];
        sha256_padded_block(block, text, index);
        sha256_compress(digest, block, word_less(word_of(index), blocks));
    }
}
