// The multiplier of fp_narrow.h, and what keeps g++ from rearranging a product's columns.
#pragma once

// A limb as the multiplier reads it: a signed word in each lane.
#ifdef __aarch64__
typedef signed_word factor_word;

INLINE factor_word factor_of(long_word a) {
    return (factor_word)long_word_low(a);
}
#else
typedef long_word factor_word; // whose upper words are ignored

INLINE factor_word factor_of(long_word a) {
    return a;
}
#endif

// The factors that fit the registers, beside a column and a few constants.
#if defined(__AVX2__) && !defined(__AVX512F__)
#define FACTOR_REGISTERS 10
#else
#define FACTOR_REGISTERS 24
#endif

INLINE long_word wrapping_sum(long_word a, long_word b) {
    typedef u64 unsigned_long_word __attribute__((vector_size(sizeof(long_word))));
    return (long_word)((unsigned_long_word)a + (unsigned_long_word)b);
}

// column + a b. Left to itself, g++ would do all of a column's products first, and spill them.
INLINE long_word add_term(long_word column, factor_word a, factor_word b) {
#if defined(PAIRWARP_MODELLED)
    return wrapping_sum(column, low_words_product((long_word)a, (long_word)b));
#elif defined(__aarch64__)
    return (long_word)vmlal_s32((int64x2_t)column, (int32x2_t)a, (int32x2_t)b);
#else
    column = wrapping_sum(column, low_words_product(a, b));
    __asm__("" : "+v"(column));
    return column;
#endif
}

// Has g++ forget what it loaded through a pointer. With 16 registers, it would keep those factors
// for the next column, and spill the others.
template <class T>
INLINE const T* start_column(const T* factors) {
    if (FACTOR_REGISTERS < 2 * LIMBS) {
        __asm__ volatile("" : "+r"(factors) : : "memory");
    }
    return factors;
}
