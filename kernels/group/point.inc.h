// A template for field/each_field.h: points on y^2 = x^3 + b.
//
// The formulas are the complete ones of Renes, Costello and Batina (Eurocrypt 2016), so whoever
// chooses the points can find no special case. On a curve of even order they give (0 : 0 : 0) if
// two points differ by one of order two, and that stays (0 : 0 : 0) ever after. It can happen only
// outside the subgroup, and G(equal) refuses it.
//
// Memory that no kernel has written is zero, and must not pass for infinity, whose pairing is one.
// So (0 : 0 : 0) and (0, 0) are no point but "unwritten". A point that depends on an unwritten one
// is unwritten too, and a Miller value that does is zero.

// (x / z, y / z). Infinity is (0 : 1 : 0).
typedef struct {
    FIELD x, y, z;
} G(point);

// Infinity is (1, 0), which lies on none of our curves.
typedef struct {
    FIELD x, y;
} G(affine);

INLINE void G(affine_load)(G(affine)* r, GLOBAL const fp_stored* array, word index) {
    F(load)(&r->x, array, 2 * index);
    F(load)(&r->y, array, 2 * index + 1);
}

// Stores a, or infinity in the lanes `at_infinity`.
OUTLINE void G(affine_store)(GLOBAL fp_stored* array, word index, const G(affine)* a,
                             mask at_infinity) {
    G(affine) stored;
    F(set_one)(&stored.x);
    F(set_zero)(&stored.y);
    F(move_if)(&stored.x, &a->x, ~at_infinity);
    F(move_if)(&stored.y, &a->y, ~at_infinity);
    F(store)(array, 2 * index, &stored.x);
    F(store)(array, 2 * index + 1, &stored.y);
}

OUTLINE mask G(affine_is_infinity)(const G(affine)* a) {
    FIELD one;
    F(set_one)(&one);
    return F(is_zero)(&a->y) & F(equal)(&a->x, &one);
}

INLINE mask G(affine_is_unwritten)(const G(affine)* a) {
    return F(is_zero)(&a->x) & F(is_zero)(&a->y);
}

OUTLINE void G(load)(G(point)* r, GLOBAL const fp_stored* array, word index) {
    F(load)(&r->x, array, 3 * index);
    F(load)(&r->y, array, 3 * index + 1);
    F(load)(&r->z, array, 3 * index + 2);
}

OUTLINE void G(store)(GLOBAL fp_stored* array, word index, const G(point)* a) {
    F(store)(array, 3 * index, &a->x);
    F(store)(array, 3 * index + 1, &a->y);
    F(store)(array, 3 * index + 2, &a->z);
}

OUTLINE void G(set_infinity)(G(point)* r) {
    F(set_zero)(&r->x);
    F(set_one)(&r->y);
    F(set_zero)(&r->z);
}

OUTLINE void G(set_unwritten_if)(G(point)* r, mask lanes) {
    FIELD zero;
    F(set_zero)(&zero);
    F(move_if)(&r->x, &zero, lanes);
    F(move_if)(&r->y, &zero, lanes);
    F(move_if)(&r->z, &zero, lanes);
}

OUTLINE void G(move_if)(G(point)* r, const G(point)* a, mask lanes) {
    F(move_if)(&r->x, &a->x, lanes);
    F(move_if)(&r->y, &a->y, lanes);
    F(move_if)(&r->z, &a->z, lanes);
}

OUTLINE void G(from_affine)(G(point)* r, const G(affine)* a) {
    r->x = a->x;
    r->y = a->y;
    F(set_one)(&r->z);
    if (any_lane(F(is_zero)(&a->y))) {
        G(point) infinity;
        G(set_infinity)(&infinity);
        G(move_if)(r, &infinity, G(affine_is_infinity)(a));
        G(set_unwritten_if)(r, G(affine_is_unwritten)(a));
    }
}

// From an array of points that have two `coordinates` or three.
INLINE void G(load_either)(G(point)* r, GLOBAL const fp_stored* array, word index,
                           u32 coordinates) {
    if (coordinates == 2) {
        G(affine) affine;
        G(affine_load)(&affine, array, index);
        G(from_affine)(r, &affine);
    } else {
        G(load)(r, array, index);
    }
}

OUTLINE void G(neg)(G(point)* r, const G(point)* a) {
    *r = *a;
    F(neg)(&r->y, &r->y);
}

// r = x^3 + b, with magnitude 4.
OUTLINE void G(curve_equation)(FIELD* r, const FIELD* x) {
    FIELD cube;
    F(sqr)(&cube, x);
    F(mul)(&cube, &cube, x);
    F(constant)(r, K(B));
    F(add)(r, r, &cube);
}

// Whether a and b are the same point. (0 : 0 : 0) equals nothing.
OUTLINE mask G(equal)(const G(point)* a, const G(point)* b) {
    FIELD left;
    FIELD right;
    mask equal =
        ~(F(is_zero)(&a->y) & F(is_zero)(&a->z)) & ~(F(is_zero)(&b->y) & F(is_zero)(&b->z));
    F(mul)(&left, &a->x, &b->z);
    F(mul)(&right, &b->x, &a->z);
    equal &= F(equal)(&left, &right);
    F(mul)(&left, &a->y, &b->z);
    F(mul)(&right, &b->y, &a->z);
    return equal & F(equal)(&left, &right);
}

// r = 2a, for 3 products, 5 squares and 7 reductions (Costello, Lange and Naehrig, PKC 2010):
//   (2XY (Y^2 - 9bZ^2) : (Y^2 + 9bZ^2)^2 - 108 b^2 Z^4 : 8 Y^3 Z).
// Two terms of the tangent at a fall out: 2YZ, with magnitude 6, and Y^2 - 3bZ^2, with 4.
OUTLINE void G(double_with_tangent)(G(point)* r, FIELD* two_yz, FIELD* yy_minus_3bzz,
                                    const G(point)* a) {
    FIELD yy;
    FIELD e;
    FIELD t;
    F(sqr)(&yy, &a->y);
    F(sqr)(&e, &a->z);
    F(add)(&t, &a->y, &a->z);
    F(sqr)(&t, &t);
    F(sub_both)(two_yz, &t, &yy, &e);
    G(mul_by_3b)(&e, &e); // 3b Z^2
    F(sub)(yy_minus_3bzz, &yy, &e);

    F(add)(&t, &a->y, &a->y);
    F(mul)(&r->x, &a->x, &t);
    F(scale)(&t, &yy, 4);
    F(mul)(&r->z, &t, two_yz);

    F(add)(&e, &e, &e);
    F(sub)(&t, yy_minus_3bzz, &e);
    F(mul)(&r->x, &r->x, &t);
    F(add)(&yy, &yy, &yy);
    F(sub)(&t, &yy, &t);
    F(square_minus_three_squares)(&r->y, &t, &e);
}

INLINE void G(double)(G(point)* r, const G(point)* a) {
    FIELD unused[2];
    G(double_with_tangent)(r, &unused[0], &unused[1], a);
}

// What a sum depends on: xx = X1 X2, xy = X1 Y2 + X2 Y1, and so on. Magnitudes up to 10.
typedef struct {
    FIELD xx, yy, zz, xy, yz, xz;
} G(sum_terms);

// r = a1 b2 + a2 b1, given a1 a2 and b1 b2. Magnitude 6.
OUTLINE void G(cross_term)(FIELD* r, const FIELD* a1, const FIELD* b1, const FIELD* a2,
                           const FIELD* b2, const FIELD* a1_a2, const FIELD* b1_b2) {
    FIELD first;
    FIELD second;
    F(add)(&first, a1, b1);
    F(add)(&second, a2, b2);
    F(mul)(r, &first, &second);
    F(sub_both)(r, r, a1_a2, b1_b2);
}

OUTLINE void G(find_sum_terms)(G(sum_terms)* t, const G(point)* a, const G(point)* b) {
    F(mul)(&t->xx, &a->x, &b->x);
    F(mul)(&t->yy, &a->y, &b->y);
    F(mul)(&t->zz, &a->z, &b->z);
    G(cross_term)(&t->xy, &a->x, &a->y, &b->x, &b->y, &t->xx, &t->yy);
    G(cross_term)(&t->yz, &a->y, &a->z, &b->y, &b->z, &t->yy, &t->zz);
    G(cross_term)(&t->xz, &a->x, &a->z, &b->x, &b->z, &t->xx, &t->zz);
}

// (xy (yy - zz) - xz yz : (yy + zz)(yy - zz) + xz xx : yz (yy + zz) + xx xy), from terms that have
// taken in the curve's coefficients.
INLINE void G(combine_sum_terms)(G(point)* r, const G(sum_terms)* t) {
    FIELD plus;
    FIELD minus;
    F(add)(&plus, &t->yy, &t->zz);
    F(sub)(&minus, &t->yy, &t->zz);
    F(difference_of_products)(&r->x, &t->xy, &minus, &t->xz, &t->yz);
    F(sum_of_products)(&r->y, &plus, &minus, &t->xz, &t->xx);
    F(sum_of_products)(&r->z, &t->yz, &plus, &t->xx, &t->xy);
}

// Renes, Costello and Batina, section 3.3. Overwrites t.
OUTLINE void G(finish_sum)(G(point)* r, G(sum_terms)* t) {
    G(mul_by_3b)(&t->zz, &t->zz);
    F(trim)(&t->xz);
    G(mul_by_3b)(&t->xz, &t->xz);
    F(scale)(&t->xx, &t->xx, 3);
    G(combine_sum_terms)(r, t);
}

// 12 products and 9 reductions.
OUTLINE void G(add)(G(point)* r, const G(point)* a, const G(point)* b) {
    G(sum_terms) t;
    G(find_sum_terms)(&t, a, b);
    G(finish_sum)(r, &t);
}

// 11 products and 8 reductions. b must be neither infinity nor unwritten.
OUTLINE void G(add_affine)(G(point)* r, const G(point)* a, const G(affine)* b) {
    G(sum_terms) t;
    F(mul)(&t.xx, &a->x, &b->x);
    F(mul)(&t.yy, &a->y, &b->y);
    t.zz = a->z;
    G(cross_term)(&t.xy, &a->x, &a->y, &b->x, &b->y, &t.xx, &t.yy);
    F(mul)(&t.yz, &a->z, &b->y);
    F(add)(&t.yz, &t.yz, &a->y);
    F(mul)(&t.xz, &a->z, &b->x);
    F(add)(&t.xz, &t.xz, &a->x);
    G(finish_sum)(r, &t);
}

// The same for any b.
OUTLINE void G(add_any_affine)(G(point)* r, const G(point)* a, const G(affine)* b) {
    if (any_lane(F(is_zero)(&b->y))) {
        G(point) addend;
        G(from_affine)(&addend, b);
        G(add)(r, a, &addend);
    } else {
        G(add_affine)(r, a, b);
    }
}

OUTLINE void G(sub)(G(point)* r, const G(point)* a, const G(point)* b) {
    G(point) negated;
    G(neg)(&negated, b);
    G(add)(r, a, &negated);
}

// r = x times a cube root of one. The map (x, y) -> (r, y) multiplies the subgroup by lambda, a
// root of lambda^2 + lambda + 1 that is the same for G1 and G2. On BLS12, lambda = -u^2.
INLINE void G(endomorphism)(FIELD* r, const FIELD* x) {
    F(mul_constant)(r, x, K(CUBE_ROOT));
}
