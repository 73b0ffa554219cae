// The hashes that contracts can afford: with Keccak-256, or by trying one x after another.
#pragma once

#include "hash/expand_message.h"
#include "hash/keccak.h"
#include "hash/svdw.h"

// Message i is messages[offsets[i], offsets[i + 1]).
KERNEL(keccak_digests)(u32 count, GLOBAL u32* digests, GLOBAL const u8* messages,
                       GLOBAL const u32* offsets) {
    FOR_EACH_ITEM (item, count) {
        const word start = word_load(offsets, item);
        const hash_text text = {0,        messages, start, word_load(offsets, item + 1) - start,
                                messages, 0};
        word head[9];
        word digest[8];
        for (int j = 0; j < 9; j++) {
            head[j] = word_of(0);
        }
        keccak256(digest, &text, head);
        for (u32 j = 0; j < 8; j++) {
            word_store(digests, 8 * item + j, digest[j]);
        }
    }
}

// As expand_messages, with Keccak-256 for SHA-256.
KERNEL(keccak_expand_messages)(u32 count, GLOBAL u32* uniform, u32 digests,
                               GLOBAL const u8* messages, GLOBAL const u32* offsets,
                               GLOBAL const u8* suffix, u32 suffix_length) {
    FOR_EACH_ITEM (item, count) {
        const word start = word_load(offsets, item);
        const word length = word_load(offsets, item + 1) - start;
        const hash_text first = {KECCAK_RATE, messages, start, length, suffix, suffix_length};
        const hash_text chained = {33,
                                   messages,
                                   word_of(0),
                                   word_of(0),
                                   suffix + SUFFIX_TAG_START,
                                   suffix_length - SUFFIX_TAG_START};
        word head[9];
        word b0[8];
        word digest[8];
        for (int j = 0; j < 9; j++) {
            head[j] = word_of(0);
        }
        keccak256(b0, &first, head);
        for (u32 i = 1; i <= digests; i++) {
            for (int j = 0; j < 8; j++) {
                head[j] = i == 1 ? b0[j] : b0[j] ^ digest[j];
            }
            head[8] = word_of(i << 24);
            keccak256(digest, &chained, head);
            for (u32 j = 0; j < 8; j++) {
                word_store(uniform, 8 * (digests * item + i - 1) + j, digest[j]);
            }
        }
    }
}

// From numbers of UNIFORM_WORDS to projective points: each modulo p, raised by one until it is the
// x of a point. Half of all x are, so a long search takes as much work to arrange as to guess.
KERNEL(g1_increment_rows)(u32 count, GLOBAL fp_stored* points, GLOBAL const u32* numbers) {
    FOR_EACH_ITEM (item, count) {
        fp x;
        g1_point point;
        fp_from_uniform(&x, numbers, item);
        g1_set_infinity(&point);
        for (mask found = mask_of(false); any_lane(~found);) {
            fp_settle(&x);
            found = g1_try_x(&point, &x, found);
            fp_add(&x, &x, &point.z);
        }
        g1_store(points, item, &point);
    }
}

#define EVM_HASH_KERNELS(X) X(keccak_digests) X(keccak_expand_messages) X(g1_increment_rows)
