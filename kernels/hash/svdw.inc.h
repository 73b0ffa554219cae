// A template for field/each_field.h.

// In the lanes that have none yet, takes x for r if the curve has a point there. Returns the lanes
// that have one now. In Fp, y is then (x^3 + b)^((p + 1) / 4).
OUTLINE mask G(try_x)(G(point)* r, const FIELD* x, mask found) {
    FIELD square;
    FIELD y;
    G(curve_equation)(&square, x);
    F(settle)(&square);
    F(set_one)(&r->z);
    const mask is_square = F(sqrt_ratio)(&y, &square, &r->z);
    F(move_if)(&r->x, x, is_square & ~found);
    F(move_if)(&r->y, &y, is_square & ~found);
    return found | is_square;
}

// RFC 9380, section 6.6.1, with Z = 1. One of its three candidates is always on the curve.
OUTLINE void G(map_by_svdw)(G(point)* r, const FIELD* u) {
    FIELD one;
    FIELD plus;
    FIELD minus;
    FIELD inverse;
    F(set_one)(&one);
    F(sqr)(&plus, u);
    F(mul_constant)(&plus, &plus, K(SVDW_C1));
    F(sub)(&minus, &one, &plus);
    F(add)(&plus, &one, &plus);
    F(mul)(&inverse, &plus, &minus);
    F(invert)(&inverse, &inverse); // or zero

    FIELD x[3];
    FIELD t;
    F(mul)(&t, u, &minus);
    F(mul)(&t, &t, &inverse);
    F(mul_constant)(&t, &t, K(SVDW_C3));
    F(constant)(&x[1], K(SVDW_C2));
    F(sub)(&x[0], &x[1], &t);
    F(add)(&x[1], &x[1], &t);
    F(sqr)(&t, &plus);
    F(mul)(&t, &t, &inverse);
    F(sqr)(&t, &t);
    F(mul_constant)(&t, &t, K(SVDW_C4));
    F(add)(&x[2], &t, &one);

    mask found = mask_of(false);
    G(set_infinity)(r);
    for (int i = 0; i < 3 && any_lane(~found); i++) {
        F(settle)(&x[i]);
        found = G(try_x)(r, &x[i], found);
    }
    F(neg)(&t, &r->y);
    F(move_if)(&r->y, &t, F(is_odd)(u) ^ F(is_odd)(&r->y));
}

// hash_to_curve (section 3) between the expansion and the clearing of the cofactor.
OUTLINE void G(from_uniform)(G(point)* r, GLOBAL const u32* uniform, word row) {
    G(point) mapped[2];
    for (u32 i = 0; i < 2; i++) {
        FIELD u;
        F(from_uniform)(&u, uniform, 2 * row + i);
        G(map_by_svdw)(&mapped[i], &u);
    }
    G(add)(r, &mapped[0], &mapped[1]);
}
