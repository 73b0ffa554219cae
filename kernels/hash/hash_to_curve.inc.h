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

// map_to_curve (section 6.6.3). The isogeny is (X / k^2, y Y / k^3), for polynomials X, Y and k in
// x, of degrees 2m + 1, 3m and m. At a root of k the result is (0 : * : 0), as it must be.
OUTLINE void G(map_to_curve)(G(point)* r, const FIELD* u) {
    const int m = K(ISOGENY_KERNEL_DEGREE);
    FIELD n;
    FIELD y;
    FIELD d_powers[3 * K(ISOGENY_KERNEL_DEGREE)];
    G(map_to_isogenous)(&n, &d_powers[0], &y, u);
    for (int i = 1; i < 3 * m; i++) {
        F(mul)(&d_powers[i], &d_powers[i - 1], &d_powers[0]);
    }

    FIELD k;
    G(homogeneous_value)(&k, K(ISOGENY_KERNEL), m, &n, d_powers);
    G(homogeneous_value)(&r->x, K(ISOGENY_X), 2 * m + 1, &n, d_powers);
    G(homogeneous_value)(&r->y, K(ISOGENY_Y), 3 * m, &n, d_powers);

    // (X k : y Y d : k^3 d)
    F(mul)(&r->x, &r->x, &k);
    F(mul)(&r->y, &r->y, &y);
    F(mul)(&r->y, &r->y, &d_powers[0]);
    F(sqr)(&r->z, &k);
    F(mul)(&r->z, &r->z, &k);
    F(mul)(&r->z, &r->z, &d_powers[0]);
}

// hash_to_curve (section 3) between the expansion and the clearing of the cofactor, from row `row`
// of 128 * DEGREE uniform bytes.
OUTLINE void G(from_uniform)(G(point)* r, GLOBAL const u32* uniform, word row) {
    FIELD u;
    G(point) second;
    F(from_uniform)(&u, uniform, 2 * row);
    G(map_to_curve)(r, &u);
    F(from_uniform)(&u, uniform, 2 * row + 1);
    G(map_to_curve)(&second, &u);
    G(add)(r, r, &second);
}
