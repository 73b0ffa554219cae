// The bounds that a checked build carries beside every value of a vector target.
//
// They are worst cases, and depend on the operations alone, never on the data. So one run of a
// path through a formula proves that path for every input.
#pragma once

// The target defines SETTLED_MAGNITUDE first.

// No element may pass this many times p, and no limb this many times its radix.
#define MAGNITUDE_LIMIT 1000
#define LIMB_LIMIT 2046

#ifdef PAIRWARP_CHECKED
#define CHECKED(...) __VA_ARGS__

typedef struct {
    double value;   // |value| <= this * p, or this * p * R for a wide one
    double limb;    // |each limb| <= this * 2^LIMB_BITS
    bool unreduced; // from fp_add_unreduced(): on full limbs only a product may take it
} value_bounds;

// What a constant or a load is taken to be.
static const value_bounds SETTLED = {SETTLED_MAGNITUDE, 1.001, false};

INLINE value_bounds bounds_of_sum(value_bounds a, value_bounds b) {
    const value_bounds sum = {a.value + b.value, a.limb + b.limb, false};
    REQUIRE_BOUND(!a.unreduced && !b.unreduced);
    REQUIRE_BOUND(sum.limb <= LIMB_LIMIT);
    return sum;
}

INLINE value_bounds bounds_of_either(value_bounds a, value_bounds b) {
    REQUIRE_BOUND(!a.unreduced && !b.unreduced);
    return {a.value > b.value ? a.value : b.value, a.limb > b.limb ? a.limb : b.limb, false};
}

// Asserts that `bounds` is within the limit, and that the limbs really lie within `bounds`.
OUTLINE void require_magnitude(const long_word* limbs, value_bounds bounds) {
    REQUIRE_BOUND(bounds.value <= MAGNITUDE_LIMIT && bounds.limb <= LIMB_LIMIT);
    const double radix = (double)((i64)1 << LIMB_BITS);
    for (int lane = 0; lane < LANES; lane++) {
        double value = 0;
        double modulus = 0;
        for (int i = LIMBS - 1; i >= 0; i--) {
            REQUIRE_BOUND(__builtin_fabs((double)limbs[i][lane]) <= bounds.limb * radix);
            value = value * radix + (double)limbs[i][lane];
            modulus = modulus * radix + (double)MODULUS.limbs[i];
        }
        const double rounding = 1 + 0x1p-40; // a double cannot tell p - 1 from p
        REQUIRE_BOUND(__builtin_fabs(value) <= bounds.value * modulus * rounding);
    }
}
#else
#define CHECKED(...)
#endif
