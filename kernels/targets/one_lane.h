// Lanes on a target where a thread of control holds one item.
//
// Formulas see one item a lane. What may differ between lanes is a `word` (32 bits, with C's
// unsigned operators) or a `mask` (all ones or zero), and is never branched on, except through
// any_lane().
#pragma once

typedef u32 word;
typedef u32 mask;
typedef i64 long_word; // signed, for sums of products of words

INLINE word word_of(u32 value) {
    return value;
}

INLINE mask mask_of(bool condition) {
    return 0U - (u32)condition;
}

INLINE mask word_equal(word a, word b) {
    return mask_of(a == b);
}

INLINE mask word_less(word a, word b) {
    return mask_of(a < b);
}

INLINE bool any_lane(mask lanes) {
    return lanes != 0;
}

// The product of two words read as signed.
INLINE long_word word_signed_product(word a, word b) {
    return (i64)(i32)a * (i32)b;
}

// The same for the low words of two long ones.
INLINE long_word low_words_product(long_word a, long_word b) {
    return word_signed_product((u32)a, (u32)b);
}

INLINE long_word word_sign_extend(word a) {
    return (i32)a;
}

INLINE word long_word_low(long_word a) {
    return (u32)a;
}

INLINE word word_load(GLOBAL const u32* array, word index) {
    return array[index];
}

INLINE word word_load_byte(GLOBAL const u8* array, word index) {
    return array[index];
}

INLINE void word_store(GLOBAL u32* array, word index, word value) {
    array[index] = value;
}

INLINE void word_store_byte(GLOBAL u8* array, word index, word value) {
    array[index] = (u8)value;
}
