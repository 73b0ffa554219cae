// Field elements as big-endian bytes, in the formats of abi.h.
#pragma once

#include "abi.h"
#include "field/fp2.h"

// The bytes of one Fp element.
INLINE u32 fp_width(u32 format) {
    return format & FORMAT_PADDED ? (u32)PADDED_FIELD_BYTES : (u32)FIELD_BYTES;
}

INLINE u32 fp2_width(u32 format) {
    return 2 * fp_width(format);
}

// Reads the element at bytes[start], leaving out the bits `flags` of its first byte. Returns
// whether it is canonical: below p, with zeros for padding. If it is not, r is zero.
OUTLINE mask fp_read(fp* r, GLOBAL const u8* bytes, word start, u32 format, u32 flags) {
    const u32 width = fp_width(format);
    word words[FIELD_WORDS];
    word padding = word_of(0);
    for (int i = 0; i < FIELD_WORDS; i++) {
        words[i] = word_of(0);
    }
    for (u32 i = 0; i < width; i++) {
        const u32 place = width - 1 - i;
        const word byte = word_load_byte(bytes, start + i) & (i == 0 ? ~flags : ~0U);
        if (place < FIELD_BYTES) {
            words[place / 4] |= byte << (8 * (place % 4));
        } else {
            padding |= byte;
        }
    }

    mask below = mask_of(false);
    for (int i = 0; i < FIELD_WORDS; i++) {
        const word bound = word_of(MODULUS_WORDS[i]);
        below = word_less(words[i], bound) | (word_equal(words[i], bound) & below);
    }
    const mask canonical = below & word_is_zero(padding);
    for (int i = 0; i < FIELD_WORDS; i++) {
        words[i] &= canonical;
    }
    fp_from_words(r, words);
    return canonical;
}

// Writes a at bytes[start], with the bits `flags` set in its first byte.
OUTLINE void fp_write(GLOBAL u8* bytes, word start, const fp* a, u32 format, word flags) {
    const u32 width = fp_width(format);
    word words[FIELD_WORDS];
    fp_to_words(words, a);
    for (u32 i = 0; i < width; i++) {
        const u32 place = width - 1 - i;
        const word byte = place < FIELD_BYTES ? words[place / 4] >> (8 * (place % 4)) : word_of(0);
        word_store_byte(bytes, start + i, i == 0 ? byte | flags : byte);
    }
}

INLINE mask fp2_read(fp2* r, GLOBAL const u8* bytes, word start, u32 format, u32 flags) {
    const bool swapped = format & FORMAT_HIGH_FIRST;
    return fp_read(swapped ? &r->c1 : &r->c0, bytes, start, format, flags) &
           fp_read(swapped ? &r->c0 : &r->c1, bytes, start + fp_width(format), format, 0);
}

INLINE void fp2_write(GLOBAL u8* bytes, word start, const fp2* a, u32 format, word flags) {
    const bool swapped = format & FORMAT_HIGH_FIRST;
    fp_write(bytes, start, swapped ? &a->c1 : &a->c0, format, flags);
    fp_write(bytes, start + fp_width(format), swapped ? &a->c0 : &a->c1, format, word_of(0));
}
