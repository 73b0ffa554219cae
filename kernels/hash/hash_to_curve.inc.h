// A template for field/each_field.h.

// The simplified SWU map (appendix F.2) from u to the point (n / d, y) on the isogenous curve
// y^2 = g(x) = x^3 + Ax + B. The denominator d is never zero.
OUTLINE void G(map_to_isogenous)(FIELD* n, FIELD* d, FIELD* y, const FIELD* u) {
    FIELD z_uu;
    FIELD t;
    FIELD coefficient;
    F(sqr)(&z_uu, u);
    F(mul_constant)(&z_uu, &z_uu, K(MAP_Z));
    F(sqr)(&t, &z_uu);
    F(add)(&t, &t, &z_uu);

    // x1 = B (t + 1) / -At, or B / AZ where t = 0.
    F(set_one)(n);
    F(add)(n, n, &t);
    F(mul_constant)(n, n, K(MAP_B));
    F(neg)(d, &t);
    F(constant)(&coefficient, K(MAP_Z));
    F(move_if)(d, &coefficient, F(is_zero)(&t));
    F(mul_constant)(d, d, K(MAP_A));

    // g(x1) = ((n^2 + A d^2) n + B d^3) / d^3
    FIELD dd;
    FIELD ddd;
    F(sqr)(&dd, d);
    F(mul)(&ddd, &dd, d);
    F(constant)(&coefficient, K(MAP_A));
    F(sum_of_products)(&t, n, n, &coefficient, &dd);
    F(constant)(&coefficient, K(MAP_B));
    F(sum_of_products)(&t, &t, n, &coefficient, &ddd);
    const mask is_square = F(sqrt_ratio)(y, &t, &ddd);

    // If that is no square, take x2 = Z u^2 x1, for which g(x2) = (Z u^3)^2 Z g(x1).
    F(mul)(&t, n, &z_uu);
    F(move_if)(n, &t, ~is_square);
    F(mul)(&t, &z_uu, u);
    F(mul)(&t, &t, y);
    F(move_if)(y, &t, ~is_square);

    F(neg)(&t, y);
    F(move_if)(y, &t, F(is_odd)(u) ^ F(is_odd)(y));
}

// r = d^degree times the polynomial's value at n / d, given d_powers[i] = d^(i + 1).
OUTLINE void G(homogeneous_value)(FIELD* r, CONSTANT fp_stored* polynomial, int degree,
                                  const FIELD* n, const FIELD* d_powers) {
    F(constant)(r, &polynomial[DEGREE * degree]);
    for (int i = 1; i <= degree; i++) {
        FIELD coefficient;
        F(constant)(&coefficient, &polynomial[DEGREE * (degree - i)]);
        F(sum_of_products)(r, r, n, &coefficient, &d_powers[i - 1]);
    }
}

// r = a + b on the isogenous curve, by the complete formulas for any A (Renes, Costello and Batina,
// section 3.1). They differ from G(finish_sum) only in the terms with A.
OUTLINE void G(isogenous_add)(G(point)* r, const G(point)* a, const G(point)* b) {
    G(sum_terms) t;
    FIELD big_a;
    FIELD three_b;
    FIELD a_zz;
    FIELD shift;
    G(find_sum_terms)(&t, a, b);
    F(constant)(&big_a, K(MAP_A));
    F(constant)(&three_b, K(MAP_THREE_B));
    F(mul)(&a_zz, &big_a, &t.zz);
    F(sum_of_products)(&t.zz, &big_a, &t.xz, &three_b, &t.zz);
    F(sub)(&shift, &t.xx, &a_zz);
    F(sum_of_products)(&t.xz, &big_a, &shift, &three_b, &t.xz);
    F(scale)(&t.xx, &t.xx, 3);
    F(add)(&t.xx, &t.xx, &a_zz);
    G(combine_sum_terms)(r, &t);
}

// The isogeny (section 6.6.3) is (X / k^2, y Y / k^3), for polynomials X, Y and k in x, of degrees
// 2m + 1, 3m and m. At a root of k the result is (0 : * : 0), as it must be.
OUTLINE void G(apply_isogeny)(G(point)* r, const G(point)* a) {
    const int m = K(ISOGENY_KERNEL_DEGREE);
    FIELD z_powers[3 * K(ISOGENY_KERNEL_DEGREE)];
    z_powers[0] = a->z;
    for (int i = 1; i < 3 * m; i++) {
        F(mul)(&z_powers[i], &z_powers[i - 1], &a->z);
    }

    FIELD k;
    G(point) image;
    G(homogeneous_value)(&k, K(ISOGENY_KERNEL), m, &a->x, z_powers);
    G(homogeneous_value)(&image.x, K(ISOGENY_X), 2 * m + 1, &a->x, z_powers);
    G(homogeneous_value)(&image.y, K(ISOGENY_Y), 3 * m, &a->x, z_powers);

    // (X k : y Y : k^3 z), but that at infinity all three polynomials vanish.
    F(mul)(&image.x, &image.x, &k);
    F(mul)(&image.y, &image.y, &a->y);
    F(sqr)(&image.z, &k);
    F(mul)(&image.z, &image.z, &k);
    F(mul)(&image.z, &image.z, &a->z);
    F(move_if)(&image.y, &a->y, F(is_zero)(&a->z));
    *r = image;
}

// hash_to_curve (section 3) between the expansion and the clearing of the cofactor, from row `row`
// of 128 * DEGREE uniform bytes. The isogeny is a homomorphism, so it is applied once, to the sum.
OUTLINE void G(from_uniform)(G(point)* r, GLOBAL const u32* uniform, word row) {
    G(point) mapped[2];
    for (u32 i = 0; i < 2; i++) {
        FIELD u;
        F(from_uniform)(&u, uniform, 2 * row + i);
        G(map_to_isogenous)(&mapped[i].x, &mapped[i].z, &mapped[i].y, &u);
        F(mul)(&mapped[i].y, &mapped[i].y, &mapped[i].z);
    }
    G(isogenous_add)(r, &mapped[0], &mapped[1]);
    G(apply_isogeny)(r, r);
}
