// Kernels for hashing to the groups.
#pragma once

#include "hash/expand_message.h"

#if HAS_SSWU
#include "hash/hash_to_curve.h"
#else
#include "hash/svdw.h"
#endif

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
        const hash_text text = {0, bytes, word_of(0), word_of(0), bytes, length};
        word words[8];
        sha256(words, &text);
        for (u32 j = 0; j < 8; j++) {
            word_store(digest, 8 * item + j, words[j]);
        }
    }
}

#define TEMPLATE "thread/hash_kernels.inc.h"
#include "field/each_field.h"

#define HASH_KERNELS(X)                                                                            \
    X(expand_messages)                                                                             \
    X(digest_text) X(g1_map_rows) X(g2_map_rows) X(g1_clear_cofactors) X(g2_clear_cofactors)
