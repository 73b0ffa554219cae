// Whether a point of the curve, or of the twist, has order r.
//
// Each test asks whether some polynomial in an endomorphism kills the point. The generator proves,
// for each curve, that this holds on the subgroup and nowhere else.
#pragma once

#include "group/point.h"

#if FAMILY_IS_BLS12

// Scott, "A note on group membership tests for G1, G2 and GT on BLS pairing-friendly curves".
// phi(a) = [-u^2] a.
OUTLINE mask g1_in_subgroup(const g1_point* a) {
    g1_point multiple;
    g1_point image;
    g1_mul_by_u(&multiple, a);
    g1_mul_by_u(&multiple, &multiple);
    g1_neg(&image, a);
    g1_endomorphism(&image.x, &image.x);
    return g1_equal(&multiple, &image);
}

// psi(a) = [u] a.
OUTLINE mask g2_in_subgroup(const g2_point* a) {
    g2_point multiple;
    g2_point image;
    g2_mul_by_u(&multiple, a);
    g2_psi(&image, a);
    return g2_equal(&multiple, &image);
}

#else

// A BN curve has prime order.
INLINE mask g1_in_subgroup(const g1_point* a) {
    (void)a;
    return mask_of(true);
}

// Dai, Lin, Zhao and Zhou, "Fast subgroup membership testings for G1, G2 and GT on pairing-friendly
// curves". [u + 1] a + psi([u] a) + psi^2([u] a) = psi^3([2u] a).
OUTLINE mask g2_in_subgroup(const g2_point* a) {
    g2_point image;
    g2_point sum;
    g2_mul_by_u(&image, a);
    g2_add(&sum, &image, a);
    for (int power = 1; power <= 2; power++) {
        g2_psi(&image, &image);
        g2_add(&sum, &sum, &image);
    }
    g2_psi(&image, &image);
    g2_double(&image, &image);
    return g2_equal(&sum, &image);
}

#endif
