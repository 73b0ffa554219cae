// A model of VPMADD52LUQ and VPMADD52HUQ, from Intel's definition, for CPUs that lack them.
#pragma once

OUTLINE long_word add_product_bits(long_word sum, long_word a, long_word b, int shift) {
    const u64 low_52 = (u64{1} << 52) - 1;
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++) {
        const auto product = (unsigned __int128)(a[lane] & low_52) * (b[lane] & low_52);
        sum[lane] = (i64)((u64)sum[lane] + ((u64)(product >> shift) & low_52));
    }
    return sum;
}

INLINE long_word add_low_product(long_word sum, long_word a, long_word b) {
    return add_product_bits(sum, a, b, 0);
}

INLINE long_word add_high_product(long_word sum, long_word a, long_word b) {
    return add_product_bits(sum, a, b, 52);
}
