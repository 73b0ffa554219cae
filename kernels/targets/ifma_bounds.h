// The bounds that a checked build carries beside every IFMA value.
//
// They are worst cases, and depend on the operations alone, never on the data. So one run of a
// path through a formula proves that path for every input.
#pragma once

// No element's magnitude may pass this: 1000 * 2^52 twice over still fits a signed limb.
#define MAGNITUDE_LIMIT 1000

#ifdef PAIRWARP_CHECKED
#define CHECKED(...) __VA_ARGS__

typedef struct {
    double value;   // |value| <= this * p, or this * p * R for a wide one
    double limb;    // |each limb| <= this * 2^52
    bool unreduced; // from fp_add_unreduced(): on packed targets only a product may take it
} value_bounds;

static const value_bounds SETTLED = {2, 1.001, false};

INLINE value_bounds bounds_of_sum(value_bounds a, value_bounds b) {
    const value_bounds sum = {a.value + b.value, a.limb + b.limb, false};
    REQUIRE_BOUND(!a.unreduced && !b.unreduced);
    REQUIRE_BOUND(sum.limb <= 2 * MAGNITUDE_LIMIT);
    return sum;
}

INLINE value_bounds bounds_of_either(value_bounds a, value_bounds b) {
    REQUIRE_BOUND(!a.unreduced && !b.unreduced);
    return {a.value > b.value ? a.value : b.value, a.limb > b.limb ? a.limb : b.limb, false};
}

// Asserts that `bounds` is within the limit, and that the limbs really lie within `bounds`.
OUTLINE void require_magnitude(const long_word* limbs, value_bounds bounds) {
    REQUIRE_BOUND(bounds.value <= MAGNITUDE_LIMIT && bounds.limb <= MAGNITUDE_LIMIT);
    for (int lane = 0; lane < LANES; lane++) {
        double value = 0;
        double modulus = 0;
        for (int i = LIMBS - 1; i >= 0; i--) {
            REQUIRE_BOUND(__builtin_fabs((double)limbs[i][lane]) <= bounds.limb * 0x1p52);
            value = value * 0x1p52 + (double)limbs[i][lane];
            modulus = modulus * 0x1p52 + (double)MODULUS.limbs[i];
        }
        REQUIRE_BOUND(__builtin_fabs(value) <= bounds.value * modulus);
    }
}
#else
#define CHECKED(...)
#endif
