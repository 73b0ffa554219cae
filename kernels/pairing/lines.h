// The lines of Miller's loop: each step moves a point T on the twist, and gives the line that it
// followed. The formulas are those of Aranha et al., section 4, in homogeneous coordinates.
#pragma once

#include "field/fp12.h"
#include "group/point.h"

// The line constant + x * X + y * Y = 0 on the twist, up to a factor in Fp2, which the final
// exponentiation removes. Magnitudes up to 10.
typedef struct {
    fp2 constant_term, x, y;
} line;

OUTLINE void line_load(line* l, GLOBAL const fp_stored* array, word index) {
    fp2_load(&l->constant_term, array, 3 * index);
    fp2_load(&l->x, array, 3 * index + 1);
    fp2_load(&l->y, array, 3 * index + 2);
}

OUTLINE void line_store(GLOBAL fp_stored* array, word index, const line* l) {
    fp2_store(array, 3 * index, &l->constant_term);
    fp2_store(array, 3 * index + 1, &l->x);
    fp2_store(array, 3 * index + 2, &l->y);
}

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

// f *= twice an evaluated line, with 11 products in Fp2 in place of 18. The final exponentiation
// removes the two. The product with l0 + l1 w is
//   (shared + (v f1 - f0) l1) + (shared + (f1 - f0) l0) w, with shared = f0 (l0 + l1).
// Takes what fp12_sqr() returns.
OUTLINE void fp12_mul_by_line(fp12* f, const line* l) {
    fp2 t;
    fp2 twice_y;
    fp6 first;
    fp6_wide shared;
    fp6_wide second;
    fp2_add(&t, &l->x, &l->y);
    fp2_add(&twice_y, &l->y, &l->y);
    fp6_v_times_minus(&first, &f->c1, &f->c0);
    fp6_sub(&f->c1, &f->c1, &f->c0);
#if TWIST_IS_M // l0 = constant + x v, and l1 = y v
    fp6_twice_mul_by_01_wide(&shared, &f->c0, &l->constant_term, &t);
    fp2_mul_by_xi(&t, &first.c2);
    fp6_scale_add(&f->c0, &t, &first.c0, &first.c1, &twice_y, &shared);
    fp6_twice_mul_by_01_wide(&second, &f->c1, &l->constant_term, &l->x);
    fp6_reduce_sum(&f->c1, &shared, &second, 0);
#else // l0 = y, and l1 = x + constant v
    fp6_twice_mul_by_01_wide(&shared, &f->c0, &t, &l->constant_term);
    fp6_twice_mul_by_01_wide(&second, &first, &l->x, &l->constant_term);
    fp6_reduce_sum(&f->c0, &shared, &second, 0);
    fp6_scale_add(&f->c1, &f->c1.c0, &f->c1.c1, &f->c1.c2, &twice_y, &shared);
#endif
}
