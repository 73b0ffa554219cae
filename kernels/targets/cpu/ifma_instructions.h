// The two instructions of AVX-512 IFMA. Each multiplies the low 52 bits of a and b, ignoring the
// rest, and adds the low or high 52 bits of the product to `sum`.
//
// All else in the IFMA target is the compiler's vector arithmetic. So tests can replace this pair
// with a model, named by PAIRWARP_IFMA_MODEL, and run the target on any CPU.
#pragma once

#ifdef PAIRWARP_IFMA_MODEL
#include PAIRWARP_IFMA_MODEL
#else
INLINE long_word add_low_product(long_word sum, long_word a, long_word b) {
    return (long_word)_mm512_madd52lo_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

INLINE long_word add_high_product(long_word sum, long_word a, long_word b) {
    return (long_word)_mm512_madd52hi_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}
#endif
