// A template for field/each_field.h: multiples by the curve's parameter u, which are most of the
// work of a subgroup check and of clearing a cofactor.
//
// Jacobian formulas cost less than the complete ones, but fail for a sum of points with equal x,
// and for infinity. Each of those makes z zero, and so does doubling a point of order two. Every
// later z is a multiple of that one. So a z that is not zero at the end proves that no step failed.

// (x / z^2, y / z^3), on any curve y^2 = x^3 + b: the formulas do not use b.
typedef struct {
    FIELD x, y, z;
} G(jacobian);

// a = 2a, for 3 products, 4 squares and 6 reductions. With W = 3X^3 - 2Y^2, that is
//   (X (3W - 2Y^2) : (2Y^2)^2 - 3W^2 : 2YZ).
OUTLINE void G(jacobian_double)(G(jacobian)* a) {
    FIELD yy;
    FIELD w;
    FIELD t;
    F(sqr)(&w, &a->x);
    F(sqr)(&yy, &a->y);
    F(mul)(&w, &w, &a->x);
    F(add)(&t, &a->y, &a->y);
    F(mul)(&a->z, &a->z, &t);
    F(add)(&yy, &yy, &yy);
    F(triple_minus)(&w, &w, &yy);
    F(triple_minus)(&t, &w, &yy);
    F(square_minus_three_squares)(&a->y, &yy, &w);
    F(mul)(&a->x, &a->x, &t);
}

// a += (x, y), for 8 products, 3 squares and 10 reductions. With G = X run^2, that is
//   (X' = rise^2 - run^3 - 2G : rise (G - X') - Y run^3 : Z run), with X' of magnitude 8.
OUTLINE void G(jacobian_add)(G(jacobian)* a, const FIELD* x, const FIELD* y) {
    FIELD rise;
    FIELD run;
    FIELD cube;
    FIELD g;
    F(sqr)(&run, &a->z);
    F(mul)(&rise, &run, &a->z);
    F(mul)(&run, &run, x);
    F(mul)(&rise, &rise, y);
    F(sub)(&run, &run, &a->x);
    F(sub)(&rise, &rise, &a->y);

    F(sqr)(&g, &run);
    F(mul)(&a->z, &a->z, &run);
    F(mul)(&cube, &g, &run);
    F(mul)(&g, &g, &a->x);
    F(sqr)(&a->x, &rise);
    F(sub)(&a->x, &a->x, &cube);
    F(sub_both)(&a->x, &a->x, &g, &g);
    F(sub)(&g, &g, &a->x);
    F(difference_of_products)(&a->y, &rise, &g, &a->y, &cube);
}

// r = [|u|] a, or a triple whose z is zero. Here r must not be a.
//
// (XZ, YZ^2) is an affine point of a curve isomorphic to ours. Its multiples come back to our curve
// when their z is multiplied by Z.
OUTLINE void G(incomplete_multiple)(G(point)* r, const G(point)* a) {
    G(affine) base;
    FIELD negated_y;
    F(mul)(&base.x, &a->x, &a->z);
    F(sqr)(&base.y, &a->z);
    F(mul)(&base.y, &base.y, &a->y);
    F(neg)(&negated_y, &base.y);

    G(jacobian) sum;
    sum.x = base.x;
    sum.y = base.y;
    F(set_one)(&sum.z);
    for (int i = U_LENGTH - 2; i >= 0; i--) {
        G(jacobian_double)(&sum);
        if (U_DIGITS[i] != 0) {
            G(jacobian_add)(&sum, &base.x, U_DIGITS[i] > 0 ? &base.y : &negated_y);
        }
    }

    F(mul)(&sum.z, &sum.z, &a->z);
    F(mul)(&r->x, &sum.x, &sum.z);
    r->y = sum.y;
    F(sqr)(&r->z, &sum.z);
    F(mul)(&r->z, &r->z, &sum.z);
}

// r = [|u|] a, for any point. Here r must not be a.
OUTLINE void G(complete_multiple)(G(point)* r, const G(point)* a) {
    *r = *a;
    for (int i = U_LENGTH - 2; i >= 0; i--) {
        G(double)(r, r);
        if (U_DIGITS[i] > 0) {
            G(add)(r, r, a);
        } else if (U_DIGITS[i] < 0) {
            G(sub)(r, r, a);
        }
    }
}

// r = [u] a. Only infinity and points of small order need the complete formulas.
OUTLINE void G(mul_by_u)(G(point)* r, const G(point)* a) {
    G(point) multiple;
    G(incomplete_multiple)(&multiple, a);
    const mask failed = F(is_zero)(&multiple.z);
    if (any_lane(failed)) {
        G(point) again;
        G(complete_multiple)(&again, a);
        G(move_if)(&multiple, &again, failed);
    }
    if (U_IS_NEGATIVE) {
        F(neg)(&multiple.y, &multiple.y);
    }
    *r = multiple;
}
