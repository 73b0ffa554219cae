// Helpers on the words and masks that a target supplies.
#pragma once

INLINE word word_select(mask lanes, word if_set, word if_clear) {
    return (if_set & lanes) | (if_clear & ~lanes);
}

INLINE mask word_is_zero(word a) {
    return word_equal(a, word_of(0));
}

// The lanes in which bit `position` of a is set.
INLINE mask word_bit(word a, u32 position) {
    return word_of(0) - ((a >> position) & 1);
}

INLINE word word_swap_bytes(word a) {
    return (a << 24) | ((a & 0xff00) << 8) | ((a >> 8) & 0xff00) | (a >> 24);
}

// Word `index` of big-endian ones. Every target is little-endian, and every buffer is aligned.
INLINE word word_load_big_endian(GLOBAL const u8* bytes, word index) {
    return word_swap_bytes(word_load((GLOBAL const u32*)bytes, index));
}

// Copies the low `to_count * to_bits` bits of a non-negative integer into digits of another width,
// at most twice as wide.
INLINE void regroup_bits(word* to, int to_count, int to_bits, const word* from, int from_count,
                         int from_bits) {
    UNROLL
    for (int i = 0; i < to_count; i++) {
        const int place = i * to_bits / from_bits;
        const int shift = i * to_bits % from_bits;
        to[i] = place < from_count ? from[place] >> shift : word_of(0);
        if (place + 1 < from_count && from_bits - shift < to_bits) {
            to[i] |= from[place + 1] << (from_bits - shift);
        }
        if (place + 2 < from_count && 2 * from_bits - shift < to_bits) {
            to[i] |= from[place + 2] << (2 * from_bits - shift);
        }
        to[i] &= 0xffffffffU >> (32 - to_bits);
    }
}
