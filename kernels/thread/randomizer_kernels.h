// Kernels for randomizers: the secret scalars of a batch check, one for each row.
//
// A randomizer is 2^n + a + b lambda, where a and b are n = security_bits / 2 secret bits each.
// Its norm a^2 - ab + b^2 is far below r, so different (a, b) give different scalars modulo r. The
// forced bit keeps the scalar from zero whatever the secret bits are. Those alternate between a
// and b, from the top down.
#pragma once

#include "group/point.h"
#include "hash/sha256.h"
#include "thread/segment.h"

// A row's 256 secret bits: SHA-256(seed || row).
OUTLINE void draw_randomizer(word* bits, const randomizer_seed* seed, word row) {
    word block[16];
    for (int i = 0; i < 16; i++) {
        block[i] = word_of(i < 8 ? seed->words[i] : 0);
    }
    block[8] = row;
    block[9] = word_of(0x80000000);
    block[15] = word_of(36 * 8);
    sha256_start(bits);
    sha256_compress(bits, block, mask_of(true));
}

// Each row's secret bits, for the host to sort rows into buckets by.
KERNEL(randomizer_bits)(u32 count, GLOBAL u32* words, randomizer_seed seed, u32 security_bits) {
    FOR_EACH_ITEM (item, count) {
        word bits[8];
        draw_randomizer(bits, &seed, item);
        for (u32 i = 0; i < security_bits / 32; i++) {
            word_store(words, item * (security_bits / 32) + i, bits[i]);
        }
    }
}

#define TEMPLATE "thread/randomizer_kernels.inc.h"
#include "field/each_field.h"

#define RANDOMIZER_KERNELS(X)                                                                      \
    X(randomizer_bits)                                                                             \
    X(g1_randomized_sum) X(g2_randomized_sum) X(g1_weigh_bit_sums) X(g2_weigh_bit_sums)
