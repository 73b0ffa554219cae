// Lanes as the compiler's vector types, LANES items at a time. one_lane.h has the contract.
#pragma once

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
#ifdef __AVX512F__
    return _mm256_testz_si256((__m256i)lanes, (__m256i)lanes) == 0;
#elif defined(__AVX2__)
    return _mm_testz_si128((__m128i)lanes, (__m128i)lanes) == 0;
#else
    u32 any = 0;
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        any |= lanes[lane];
    }
    return any != 0;
#endif
}

// g++ 12 converts each half of a vector on its own, so where there is one instruction, we name it.
// The masked forms keep it from warning of its own headers.
INLINE long_word word_sign_extend(word a) {
#ifdef __AVX512F__
    return (long_word)_mm512_maskz_cvtepi32_epi64(0xff, (__m256i)a);
#elif defined(__AVX2__)
    return (long_word)_mm256_cvtepi32_epi64((__m128i)a);
#else
    return __builtin_convertvector((signed_word)a, long_word);
#endif
}

INLINE word long_word_low(long_word a) {
#ifdef __AVX512F__
    return (word)_mm512_maskz_cvtepi64_epi32(0xff, (__m512i)a);
#elif defined(__AVX2__)
    return (word)_mm256_castsi256_si128(
        _mm256_permutevar8x32_epi32((__m256i)a, _mm256_setr_epi32(0, 2, 4, 6, 0, 2, 4, 6)));
#else
    return __builtin_convertvector(a, word);
#endif
}

// This is one instruction on every vector unit.
INLINE long_word low_words_product(long_word a, long_word b) {
#ifdef __AVX512F__
    return (long_word)_mm512_maskz_mul_epi32(0xff, (__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
    return (long_word)_mm256_mul_epi32((__m256i)a, (__m256i)b);
#elif defined(__ARM_NEON) && LANES == 2
    return (long_word)vmull_s32((int32x2_t)long_word_low(a), (int32x2_t)long_word_low(b));
#else
    return word_sign_extend(long_word_low(a)) * word_sign_extend(long_word_low(b));
#endif
}

INLINE long_word word_signed_product(word a, word b) {
    return low_words_product(word_sign_extend(a), word_sign_extend(b));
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
    word items = word_of(first);
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        items[lane] += lane;
    }
    return items < count ? items : word_of(count - 1);
}
