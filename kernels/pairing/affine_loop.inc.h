// A template for field/each_field.h. The point that moves lies in G.

typedef struct {
    G(affine) base;
    G(affine) t; // the running multiple of the base
    OTHER(ratios) at;
    u32 product; // the one that this pair goes into

    // Kept between the two passes of a step.
    FIELD denominator, product_before, yy, yyyy;
} G(affine_pair);

typedef struct {
    G(affine_pair) pairs[SEGMENT_LIMIT * SEGMENT_LIMIT];
    u32 count;
    u32 products;
    mask spoiled; // the lanes that met an unwritten point, or a zero denominator
} G(affine_loops);

// With B = y^2 and e = 3b, a quadrupling's denominator is 4y (B^2 + 6eB - 3e^2).
OUTLINE void G(find_denominator)(G(affine_pair)* pair, int step) {
    if (step == STEP_QUADRUPLE) {
        FIELD t;
        FIELD constant_term;
        F(sqr)(&pair->yy, &pair->t.y);
        F(sqr)(&pair->yyyy, &pair->yy);
        F(trim)(&pair->yy);
        F(trim)(&pair->yyyy);
        G(mul_by_3b)(&t, &pair->yy);
        F(scale)(&t, &t, 6);
        F(add)(&t, &t, &pair->yyyy);
        F(constant)(&constant_term, K(27_B_SQUARED));
        F(sub)(&t, &t, &constant_term);
        F(scale)(&pair->denominator, &pair->t.y, 4);
        F(mul)(&pair->denominator, &pair->denominator, &t);
    } else if (step == STEP_DOUBLE) {
        F(add)(&pair->denominator, &pair->t.y, &pair->t.y);
    } else {
        F(sub)(&pair->denominator, &pair->base.x, &pair->t.x);
    }
}

// The chord-and-tangent rule, given the denominator's inverse.
OUTLINE void G(follow_line)(fp12* f, G(affine_pair)* pair, int step, const FIELD* inverse) {
    G(affine)* t = &pair->t;
    FIELD slope;
    FIELD constant_term;
    FIELD product;
    if (step == STEP_DOUBLE) {
        F(sqr)(&slope, &t->x);
        F(scale)(&slope, &slope, 3);
    } else {
        slope = pair->base.y;
        if (step == STEP_SUBTRACT) {
            F(neg)(&slope, &slope);
        }
        F(sub)(&slope, &slope, &t->y);
    }
    F(mul)(&slope, &slope, inverse);
    F(mul)(&constant_term, &slope, &t->x);
    F(sub)(&constant_term, &constant_term, &t->y);

    F(sqr)(&product, &slope);
    F(sub_both)(&t->x, &product, &t->x, step == STEP_DOUBLE ? &t->x : &pair->base.x);
    F(mul)(&product, &slope, &t->x);
    F(sub)(&t->y, &constant_term, &product);

    F(neg)(&slope, &slope);
    G(apply_line)(f, &constant_term, &slope, &pair->at);
}

// With m = B^3 - 5eB^2 + 3e^2 B, and each over the denominator:
//   alpha = 4xy (5B^2 + 3e^2)               gamma = 2 (3e^3 - 5m)
//   beta = 3x^2 (3e^2 - 18eB - 5B^2)        delta = x (m - 20eB^2 - 3e^3)
// Then 4T = (beta^2 - 2 alpha - 4x, (beta^2 - 3 alpha) beta + 4y + 3 gamma).
OUTLINE void G(quadruple)(fp12* f, G(affine_pair)* pair, const FIELD* inverse) {
    FIELD coefficients[4];
    FIELD* alpha = &coefficients[0];
    FIELD* beta = &coefficients[1];
    FIELD* gamma = &coefficients[2];
    FIELD* delta = &coefficients[3];
    FIELD x_over; // x over the denominator
    FIELD e_yy;
    FIELD e_yyyy;
    FIELD four_y;
    FIELD m;
    FIELD s;
    FIELD t;
    F(mul)(&x_over, &pair->t.x, inverse);
    G(mul_by_3b)(&e_yy, &pair->yy);
    G(mul_by_3b)(&e_yyyy, &pair->yyyy);
    F(settle)(&e_yy);
    F(settle)(&e_yyyy);

    F(constant)(&s, K(27_B_SQUARED));
    F(scale)(&t, &pair->yyyy, 5);
    F(add)(alpha, &s, &t);
    F(scale)(&four_y, &pair->t.y, 4);
    F(mul)(alpha, alpha, &four_y);
    F(mul)(alpha, alpha, &x_over);

    F(scale)(beta, &e_yy, 18);
    F(sub_both)(beta, &s, beta, &t);
    F(scale)(&t, &pair->t.x, 3);
    F(mul)(beta, beta, &t);
    F(mul)(beta, beta, &x_over);

    F(mul)(&m, &pair->yyyy, &pair->yy);
    G(mul_by_3b)(&t, &e_yy);
    F(scale)(&e_yyyy, &e_yyyy, 5);
    F(triple_minus)(&t, &t, &e_yyyy);
    F(add)(&m, &m, &t);
    F(settle)(&m);
    F(constant)(&s, K(81_B_CUBED));
    F(scale)(&t, &m, 5);
    F(sub)(gamma, &s, &t);
    F(add)(&t, inverse, inverse);
    F(mul)(gamma, gamma, &t);
    F(scale)(&t, &e_yyyy, 4);
    F(sub_both)(delta, &m, &t, &s);
    F(mul)(delta, delta, &x_over);

    F(sqr)(&t, beta);
    F(sub_both)(&t, &t, alpha, alpha);
    F(scale)(&s, &pair->t.x, 4);
    F(sub)(&pair->t.x, &t, &s);
    F(sub)(&t, &t, alpha);
    F(mul)(&t, &t, beta);
    F(scale)(&s, gamma, 3);
    F(add)(&t, &t, &s);
    F(add)(&pair->t.y, &t, &four_y);

    G(apply_quadrupling)(f, coefficients, &pair->at);
}

// One step of every pair, with Montgomery's trick for their inversions.
OUTLINE void G(affine_step)(fp12* products, G(affine_loops)* loops, int step) {
    FIELD running;
    F(set_one)(&running);
    for (u32 j = 0; j < loops->count; j++) {
        G(affine_pair)* pair = &loops->pairs[j];
        G(find_denominator)(pair, step);
        pair->product_before = running;
        F(mul)(&running, &running, &pair->denominator);
    }
    loops->spoiled |= F(is_zero)(&running);
    F(invert)(&running, &running);
    for (u32 j = loops->count; j-- > 0;) {
        G(affine_pair)* pair = &loops->pairs[j];
        FIELD inverse;
        F(mul)(&inverse, &running, &pair->product_before);
        F(mul)(&running, &running, &pair->denominator);
        if (step == STEP_QUADRUPLE) {
            G(quadruple)(&products[pair->product], pair, &inverse);
        } else {
            G(follow_line)(&products[pair->product], pair, step, &inverse);
        }
        F(settle)(&pair->t.x);
        F(settle)(&pair->t.y);
    }
}

// Each product of its pairs' f_{|u|,T}, or zero in a spoiled lane. Leaves [|u|] T.
OUTLINE void G(run_affine_loops)(fp12* products, G(affine_loops)* loops) {
    for (u32 j = 0; j < loops->count; j++) {
        loops->pairs[j].base = loops->pairs[j].t;
    }
    for (u32 k = 0; k < loops->products; k++) {
        fp12_set_one(&products[k]);
    }
    for (int i = U_LENGTH - 1; i > 0;) {
        const int doublings = i > 1 && U_DIGITS[i - 1] == 0 ? 2 : 1;
        for (u32 k = 0; i != U_LENGTH - 1 && k < doublings * loops->products; k++) {
            fp12_settle(&products[k / doublings]);
            fp12_sqr(&products[k / doublings], &products[k / doublings]);
        }
        G(affine_step)(products, loops, doublings == 2 ? STEP_QUADRUPLE : STEP_DOUBLE);
        i -= doublings;
        if (U_DIGITS[i] != 0) {
            G(affine_step)(products, loops, U_DIGITS[i]);
        }
    }
    for (u32 k = 0; k < loops->products; k++) {
        fp12_settle(&products[k]);
        fp12_set_zero_if(&products[k], loops->spoiled);
    }
}

// The ratios of a segment's points, or zeros where a pair is not `active`. No other has x y = 0.
OUTLINE void G(find_ratios)(G(ratios)* const* ratios, const G(affine)* points, const mask* active,
                            u32 count) {
    FIELD inverses[SEGMENT_LIMIT];
    mask was_zero[SEGMENT_LIMIT];
    FIELD zero;
    F(set_zero)(&zero);
    for (u32 j = 0; j < count; j++) {
        F(mul)(&inverses[j], &points[j].x, &points[j].y);
    }
    F(invert_batch)(inverses, was_zero, count);
    for (u32 j = 0; j < count; j++) {
        G(ratios)* r = ratios[j];
        r->over_xy = inverses[j];
        F(move_if)(&r->over_xy, &zero, ~active[j]);
        F(mul)(&r->over_x, &r->over_xy, &points[j].y);
        F(mul)(&r->over_y, &r->over_xy, &points[j].x);
        F(mul)(&r->x_over_y, &r->over_y, &points[j].x);
    }
}

INLINE mask G(has_zero_coordinate)(const G(affine)* a) {
    return F(is_zero)(&a->x) | F(is_zero)(&a->y);
}
