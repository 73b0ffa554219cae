// Lanes as the compiler's vector types, eight items at a time. one_lane.h has the contract.
#pragma once

enum { LANES = 8 };

typedef u32 word __attribute__((vector_size(4 * LANES)));
typedef word mask;
typedef i32 signed_word __attribute__((vector_size(4 * LANES)));
typedef i64 long_word __attribute__((vector_size(8 * LANES)));

INLINE word word_of(u32 value) {
    return word{} + value;
}

INLINE mask mask_of(bool condition) {
    return word_of(0U - (u32)condition);
}

INLINE mask word_equal(word a, word b) {
    return (mask)(a == b);
}

INLINE mask word_less(word a, word b) {
    return (mask)(a < b);
}

INLINE bool any_lane(mask lanes) {
    u32 any = 0;
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        any |= lanes[lane];
    }
    return any != 0;
}

// g++ 12 converts each half of a vector on its own, so where there is one instruction, we name it.
// The masked forms keep it from warning of its own headers.
INLINE long_word word_sign_extend(word a) {
#ifdef __AVX512F__
    return (long_word)_mm512_maskz_cvtepi32_epi64(0xff, (__m256i)a);
#else
    return __builtin_convertvector((signed_word)a, long_word);
#endif
}

INLINE word long_word_low(long_word a) {
#ifdef __AVX512F__
    return (word)_mm512_maskz_cvtepi64_epi32(0xff, (__m512i)a);
#else
    return __builtin_convertvector(a, word);
#endif
}

INLINE long_word word_signed_product(word a, word b) {
    return word_sign_extend(a) * word_sign_extend(b);
}

INLINE word word_load(const u32* array, word index) {
    word value = {};
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        value[lane] = array[index[lane]];
    }
    return value;
}

INLINE word word_load_byte(const u8* array, word index) {
    word value = {};
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        value[lane] = array[index[lane]];
    }
    return value;
}

INLINE void word_store(u32* array, word index, word value) {
    for (int lane = 0; lane < LANES; lane++) {
        array[index[lane]] = value[lane];
    }
}

INLINE void word_store_byte(u8* array, word index, word value) {
    for (int lane = 0; lane < LANES; lane++) {
        array[index[lane]] = (u8)value[lane];
    }
}

// Items first, first + 1, ... Lanes past the end repeat the last item and write the same bytes
// again, so no store needs a mask.
INLINE word items_from(u32 first, u32 count) {
    const word items = word{0, 1, 2, 3, 4, 5, 6, 7} + first;
    return items < count ? items : word_of(count - 1);
}
