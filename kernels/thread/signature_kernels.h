// Kernels for hashing to the groups, and for the random scalars of a batch check.
#pragma once

#include "hash/expand_message.h"
#include "hash/hash_to_curve.h"
#include "thread/segment.h"

// Expands message i, which is messages[offsets[i], offsets[i + 1]), into `digests` digests.
KERNEL(expand_messages)(u32 count, GLOBAL u32* uniform, u32 digests, GLOBAL const u8* messages,
                        GLOBAL const u32* offsets, GLOBAL const u8* suffix, u32 suffix_length) {
    FOR_EACH_ITEM (item, count) {
        const word start = word_load(offsets, item);
        const word length = word_load(offsets, item + 1) - start;
        expand_message(uniform, item, digests, messages, start, length, suffix, suffix_length);
    }
}

// The digest of one text, for a DST that is too long to be used as it is.
KERNEL(digest_text)(u32 count, GLOBAL u32* digest, GLOBAL const u8* bytes, u32 length) {
    FOR_EACH_ITEM (item, count) {
        const sha256_text text = {0, bytes, word_of(0), word_of(0), bytes, length};
        word words[8];
        sha256(words, &text);
        for (u32 j = 0; j < 8; j++) {
            word_store(digest, 8 * item + j, words[j]);
        }
    }
}

// A row's 256 secret bits: SHA-256(seed || row).
OUTLINE void blinding_bits(word* bits, const blinding_seed* seed, word row) {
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

#define TEMPLATE "thread/signature_kernels.inc.h"
#include "field/each_field.h"

#define SIGNATURE_KERNELS(X)                                                                       \
    X(expand_messages)                                                                             \
    X(digest_text) X(g1_map_rows) X(g2_map_rows) X(g1_blinded_sum) X(g2_blinded_sum)
