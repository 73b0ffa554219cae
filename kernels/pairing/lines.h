// The lines of Miller's loop: each step moves a point T on the twist, and gives the line that it
// followed. The formulas are those of Aranha et al., section 4, in homogeneous coordinates.
#pragma once

#include "field/fp12.h"
#include "group/point.h"

// The line constant + x * X + y * Y = 0 on the twist, up to a factor in Fp2, which the final
// exponentiation removes. Magnitudes up to 64.
typedef struct {
    fp2 constant_term, x, y;
} line;

// T = 2T, and the tangent at T: (Y^2 - 3bZ^2) - 3X^2 x + 2YZ y.
OUTLINE void doubling_step(line* tangent, g2_point* t) {
    fp2_sqr(&tangent->x, &t->x);
    fp2_scale(&tangent->x, &tangent->x, 3);
    fp2_neg(&tangent->x, &tangent->x);
    g2_double_with_tangent(t, &tangent->y, &tangent->constant_term, t);
}

// T = T + Q, and the chord through them. Needs T != +-Q, which holds throughout the loop for Q in
// G2; for any other Q the result means nothing.
OUTLINE void addition_step(line* chord, g2_point* t, const g2_affine* q) {
    fp2 rise;
    fp2 run;
    fp2_mul(&rise, &q->y, &t->z);
    fp2_sub(&rise, &rise, &t->y);
    fp2_mul(&run, &q->x, &t->z);
    fp2_sub(&run, &run, &t->x);

    // rise (x - Qx) - run (y - Qy)
    fp2_difference_of_products(&chord->constant_term, &run, &q->y, &rise, &q->x);
    chord->x = rise;
    fp2_neg(&chord->y, &run);

    // With G = X run^2 and H = Z rise^2 - run^3 - 2G,
    // T = (run H : rise (G - H) - Y run^3 : Z run^3).
    fp2 cube;
    fp2 g;
    fp2 h;
    fp2_sqr(&g, &run);
    fp2_mul(&cube, &g, &run);
    fp2_mul(&g, &g, &t->x);
    fp2_sqr(&h, &rise);
    fp2_mul(&h, &h, &t->z);
    fp2_sub(&h, &h, &cube);
    fp2_sub(&h, &h, &g);
    fp2_sub(&h, &h, &g);
    fp2_mul(&t->x, &run, &h);
    fp2_sub(&g, &g, &h);
    fp2_difference_of_products(&t->y, &rise, &g, &t->y, &cube);
    fp2_mul(&t->z, &t->z, &cube);
}

// Puts P into the line's x and y. The value in Fp12 is then
//   constant + x w^2 + y w^3   on an M-type twist, and
//   y + x w + constant w^3     on a D-type twist.
// In lanes that are not `active`, it is one.
OUTLINE void line_evaluate(line* l, const g1_affine* p, mask active) {
    fp2_mul_by_fp(&l->x, &l->x, &p->x);
    fp2_mul_by_fp(&l->y, &l->y, &p->y);
    if (any_lane(~active)) {
        fp2 t;
        fp2_set_one(&t);
        fp2_move_if(TWIST_IS_M ? &l->constant_term : &l->y, &t, ~active);
        fp2_set_zero(&t);
        fp2_move_if(TWIST_IS_M ? &l->y : &l->constant_term, &t, ~active);
        fp2_move_if(&l->x, &t, ~active);
    }
}

// f *= an evaluated line: Karatsuba over the halves, with 13 products in Fp2 in place of 18.
OUTLINE void fp12_mul_by_line(fp12* f, const line* l) {
    fp6 f_sum;
    fp2 l_sum;
    fp6_wide low;
    fp6_wide high;
    fp6_wide sums;
    fp6_add(&f_sum, &f->c0, &f->c1);
    fp2_add(&l_sum, &l->x, &l->y);
#if TWIST_IS_M
    fp6_mul_by_01_wide(&sums, &f_sum, &l->constant_term, &l_sum);
    fp6_mul_by_01_wide(&low, &f->c0, &l->constant_term, &l->x);
    fp6_mul_by_1_wide(&high, &f->c1, &l->y);
#else
    fp6_mul_by_01_wide(&sums, &f_sum, &l_sum, &l->constant_term);
    fp6_mul_by_0_wide(&low, &f->c0, &l->y);
    fp6_mul_by_01_wide(&high, &f->c1, &l->x, &l->constant_term);
#endif
    fp12_from_karatsuba(f, &low, &high, &sums);
}
