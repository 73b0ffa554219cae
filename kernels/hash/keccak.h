// Keccak-256 as Ethereum has it: FIPS 202's sponge, with the padding from before SHA-3.
#pragma once

#include "hash/text.h"

enum { KECCAK_RATE = 136 };

// One of the state's 25 numbers of 64 bits.
typedef struct {
    word low, high;
} keccak_lane;

INLINE keccak_lane keccak_xor(keccak_lane a, keccak_lane b) {
    const keccak_lane r = {a.low ^ b.low, a.high ^ b.high};
    return r;
}

// To the left, by a number of bits that is not a multiple of 32.
INLINE keccak_lane keccak_rotate(keccak_lane a, u32 bits) {
    const word low = bits < 32 ? a.low : a.high;
    const word high = bits < 32 ? a.high : a.low;
    const keccak_lane r = {(low << bits % 32) | (high >> (32 - bits % 32)),
                           (high << bits % 32) | (low >> (32 - bits % 32))};
    return r;
}

// Keccak-f[1600], in the steps of section 3.2. The lane (x, y) is a[x + 5y].
OUTLINE void keccak_permute(keccak_lane* state) {
    keccak_lane a[25];
    UNROLL
    for (int i = 0; i < 25; i++) {
        a[i] = state[i];
    }
    NO_UNROLL
    for (int round = 0; round < 24; round++) {
        keccak_lane parity[5]; // theta
        UNROLL
        for (int i = 0; i < 25; i++) {
            parity[i % 5] = i < 5 ? a[i] : keccak_xor(parity[i % 5], a[i]);
        }
        UNROLL
        for (int i = 0; i < 25; i++) {
            a[i] = keccak_xor(
                a[i], keccak_xor(parity[(i + 4) % 5], keccak_rotate(parity[(i + 1) % 5], 1)));
        }

        keccak_lane b[25]; // rho and pi, along the one orbit of (x, y) -> (y, 2x + 3y)
        b[0] = a[0];
        int place = 1;
        UNROLL
        for (u32 t = 0; t < 24; t++) {
            const int next = place / 5 + 5 * ((2 * (place % 5) + 3 * (place / 5)) % 5);
            b[next] = keccak_rotate(a[place], (t + 1) * (t + 2) / 2 % 64);
            place = next;
        }

        UNROLL
        for (int i = 0; i < 25; i++) { // chi
            const keccak_lane first = b[i - i % 5 + (i + 1) % 5];
            const keccak_lane second = b[i - i % 5 + (i + 2) % 5];
            a[i].low = b[i].low ^ (~first.low & second.low);
            a[i].high = b[i].high ^ (~first.high & second.high);
        }
        a[0].low ^= KECCAK_ROUND_CONSTANTS[2 * round]; // iota
        a[0].high ^= KECCAK_ROUND_CONSTANTS[2 * round + 1];
    }
    UNROLL
    for (int i = 0; i < 25; i++) {
        state[i] = a[i];
    }
}

// The eight big-endian words of a text's digest. `head` is XORed into its first nine such words.
OUTLINE void keccak256(word* digest, const hash_text* text, const word* head) {
    const word last = text_length(text) / (u32)KECCAK_RATE;
    keccak_lane state[25];
    for (int i = 0; i < 25; i++) {
        state[i].low = i < 5 ? word_swap_bytes(head[2 * i]) : word_of(0);
        state[i].high = i < 4 ? word_swap_bytes(head[2 * i + 1]) : word_of(0);
    }
    for (u32 index = 0; any_lane(~word_less(last, word_of(index))); index++) {
        for (u32 i = 0; i < KECCAK_RATE && KECCAK_RATE * (index + 1) > text->zeros; i++) {
            word* part = i % 8 < 4 ? &state[i / 8].low : &state[i / 8].high;
            *part ^= text_byte(text, KECCAK_RATE * index + i, 1) << (8 * (i % 4));
        }
        const mask is_last = word_equal(last, word_of(index));
        state[KECCAK_RATE / 8 - 1].high ^= is_last & 0x80000000U;
        keccak_permute(state);
        for (int i = 0; i < 8; i++) {
            const word next = word_swap_bytes(i % 2 == 0 ? state[i / 2].low : state[i / 2].high);
            digest[i] = index == 0 ? next : word_select(is_last, next, digest[i]);
        }
    }
}
