// The two instructions of targets/cpu/ifma_instructions.h, each counted as it runs.
#pragma once

extern "C" u64 pairwarp_ifma_count;

INLINE long_word add_low_product(long_word sum, long_word a, long_word b) {
    pairwarp_ifma_count++;
    return (long_word)_mm512_madd52lo_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

INLINE long_word add_high_product(long_word sum, long_word a, long_word b) {
    pairwarp_ifma_count++;
    return (long_word)_mm512_madd52hi_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}
