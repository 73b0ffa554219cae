// Between memory, where each lane has a row of its own, and vectors, which hold a column each.
//
// Two columns of 64 bits move at a time. On x86 that is one access of sixteen bytes for each lane,
// and two shuffles. Word by word it would be twice the loads and as many stores, which the vector
// unit must then wait for.
#pragma once

// Column `first` and the next.
INLINE void load_columns(long_word* pair, const u8* const* rows, size_t first) {
#ifdef __AVX2__
    const auto piece = [&](int lane) {
        return _mm_loadu_si128((const __m128i*)(rows[lane] + 8 * first));
    };
    const auto every_other = [&](int lane) {
        return _mm256_set_m128i(piece(lane + 2), piece(lane));
    };
#endif
#ifdef __AVX512F__
    const __m512i even =
        _mm512_maskz_inserti64x4(0xff, _mm512_castsi256_si512(every_other(0)), every_other(4), 1);
    const __m512i odd =
        _mm512_maskz_inserti64x4(0xff, _mm512_castsi256_si512(every_other(1)), every_other(5), 1);
    pair[0] = (long_word)_mm512_maskz_unpacklo_epi64(0xff, even, odd);
    pair[1] = (long_word)_mm512_maskz_unpackhi_epi64(0xff, even, odd);
#elif defined(__AVX2__)
    pair[0] = (long_word)_mm256_unpacklo_epi64(every_other(0), every_other(1));
    pair[1] = (long_word)_mm256_unpackhi_epi64(every_other(0), every_other(1));
#else
    pair[0] = pair[1] = long_word{};
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        i64 both[2];
        memcpy(both, rows[lane] + 8 * first, sizeof both);
        pair[0][lane] = both[0];
        pair[1][lane] = both[1];
    }
#endif
}

INLINE void store_columns(u8* const* rows, size_t first, const long_word* pair) {
#ifdef __AVX2__
    const auto every_other = [&](int lane, __m256i pieces) {
        _mm256_storeu2_m128i((__m128i*)(rows[lane + 2] + 8 * first),
                             (__m128i*)(rows[lane] + 8 * first), pieces);
    };
#endif
#ifdef __AVX512F__
    const __m512i even = _mm512_maskz_unpacklo_epi64(0xff, (__m512i)pair[0], (__m512i)pair[1]);
    const __m512i odd = _mm512_maskz_unpackhi_epi64(0xff, (__m512i)pair[0], (__m512i)pair[1]);
    every_other(0, _mm512_maskz_extracti64x4_epi64(0xf, even, 0));
    every_other(1, _mm512_maskz_extracti64x4_epi64(0xf, odd, 0));
    every_other(4, _mm512_maskz_extracti64x4_epi64(0xf, even, 1));
    every_other(5, _mm512_maskz_extracti64x4_epi64(0xf, odd, 1));
#elif defined(__AVX2__)
    every_other(0, _mm256_unpacklo_epi64((__m256i)pair[0], (__m256i)pair[1]));
    every_other(1, _mm256_unpackhi_epi64((__m256i)pair[0], (__m256i)pair[1]));
#else
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        const i64 both[2] = {pair[0][lane], pair[1][lane]};
        memcpy(rows[lane] + 8 * first, both, sizeof both);
    }
#endif
}
