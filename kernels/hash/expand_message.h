// expand_message_xmd with SHA-256: RFC 9380, section 5.3.1.
#pragma once

#include "hash/sha256.h"

// What follows the message in the first hash is I2OSP(length, 2) || 0 || DST || I2OSP(len(DST), 1).
// The host builds this suffix, with a DST of at most 255 bytes.
enum { SUFFIX_TAG_START = 3, LONGEST_CHAINED_BLOCKS = 5 };

// Expands each lane's message into `digests` digests, at out[8 * digests * row] onwards.
OUTLINE void expand_message(GLOBAL u32* out, word row, u32 digests, GLOBAL const u8* messages,
                            word start, word length, GLOBAL const u8* suffix, u32 suffix_length) {
    const hash_text first = {64, messages, start, length, suffix, suffix_length};
    word b0[8];
    sha256(b0, &first);

    // Each b_i hashes (b_0 xor b_(i-1)) || i || DST', so all but its first 33 bytes are the same.
    const u32 tag_length = suffix_length - SUFFIX_TAG_START;
    const u32 block_count = (33 + tag_length + 9 + 63) / 64;
    const hash_text chained = {
        33, messages, word_of(0), word_of(0), suffix + SUFFIX_TAG_START, tag_length,
    };
    word blocks[LONGEST_CHAINED_BLOCKS][16];
    for (u32 k = 0; k < block_count; k++) {
        sha256_padded_block(blocks[k], &chained, k);
    }

    word digest[8];
    for (u32 i = 1; i <= digests; i++) {
        for (int j = 0; j < 8; j++) {
            blocks[0][j] = i == 1 ? b0[j] : b0[j] ^ digest[j];
        }
        blocks[0][8] = (blocks[0][8] & 0x00ffffff) | (i << 24);
        sha256_start(digest);
        for (u32 k = 0; k < block_count; k++) {
            sha256_compress(digest, blocks[k], mask_of(true));
        }
        for (u32 j = 0; j < 8; j++) {
            word_store(out, 8 * (digests * row + i - 1) + j, digest[j]);
        }
    }
}
