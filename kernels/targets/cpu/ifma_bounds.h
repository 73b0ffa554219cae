// The bounds that a checked build carries beside every IFMA value.
//
// They are worst cases, and depend on the operations alone, never on the data. So one run of a
// path through a formula proves that path for every input.
#pragma once

// No element may pass this many times p, and no limb this many times 2^52.
#define MAGNITUDE_LIMIT 1000
#define LIMB_LIMIT 2046

#define SPARE_BITS (LIMBS * LIMB_BITS - FIELD_BITS)

// The most times p that a factor may be. With as much again added, it must stay below R.
#define FACTOR_LIMIT (SPARE_BITS >= 22 ? MAGNITUDE_LIMIT : RADIX_OVER_MODULUS / 2)

// With this many spare bits, 2^12 products can be summed, and the reduction still comes out
// settled. With fewer it ends by subtracting a multiple of p.
#define HAS_ROOM (SPARE_BITS >= 35)

// Whether a short reduction leaves its carries to the next product, which carries anyway. Its limbs
// are then up to 47 * 2^52, which still leaves a limb room for a magnitude of 80.
#define DEFERS_CARRIES (HAS_ROOM && LIMBS <= 8 && MINUS_BETA == 1 && XI_REAL <= 1)

#ifdef PAIRWARP_CHECKED
#define CHECKED(...) __VA_ARGS__

typedef struct {
    double value;   // |value| <= this * p, or this * p * R for a wide one
    double limb;    // |each limb| <= this * 2^52
    bool unreduced; // from fp_add_unreduced(): on packed targets only a product may take it
} value_bounds;

static const value_bounds SETTLED = {HAS_ROOM ? 2 : 1, 1.001, false};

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

INLINE value_bounds bounds_of_product(value_bounds a, value_bounds b) {
    const double factors = (a.value + FACTOR_LIMIT) * (b.value + FACTOR_LIMIT);
    return {factors / RADIX_OVER_MODULUS, 2 * LIMBS - 1, false};
}

// A reduction adds to each limb, and without room it then subtracts up to `value` times p.
INLINE value_bounds bounds_of_reduction(value_bounds wide, bool carried) {
    const double limbs = wide.limb + 2 * LIMBS + 1 + (HAS_ROOM ? 0 : wide.value + 2);
    REQUIRE_BOUND(limbs <= LIMB_LIMIT);
    REQUIRE_BOUND(!HAS_ROOM || wide.value + 1 <= SETTLED.value);
    return {SETTLED.value, carried ? SETTLED.limb : limbs, false};
}

// Asserts that `bounds` is within the limit, and that the limbs really lie within `bounds`.
OUTLINE void require_magnitude(const long_word* limbs, value_bounds bounds) {
    REQUIRE_BOUND(bounds.value <= MAGNITUDE_LIMIT && bounds.limb <= LIMB_LIMIT);
    for (int lane = 0; lane < LANES; lane++) {
        double value = 0;
        double modulus = 0;
        for (int i = LIMBS - 1; i >= 0; i--) {
            REQUIRE_BOUND(__builtin_fabs((double)limbs[i][lane]) <= bounds.limb * 0x1p52);
            value = value * 0x1p52 + (double)limbs[i][lane];
            modulus = modulus * 0x1p52 + (double)MODULUS.limbs[i];
        }
        const double rounding = 1 + 0x1p-40; // a double cannot tell p - 1 from p
        REQUIRE_BOUND(__builtin_fabs(value) <= bounds.value * modulus * rounding);
    }
}

INLINE void require_factor(const long_word* limbs, value_bounds bounds) {
    require_magnitude(limbs, bounds);
    REQUIRE_BOUND(bounds.value <= FACTOR_LIMIT);
}
#else
#define CHECKED(...)
#endif
