// The ate pairing of a point of G1 with a hash to G2, from the hash before its cofactor is cleared.
//
// The twisted ate pairing (Hess, Smart and Vercauteren, "The Eta Pairing Revisited", section 5) is
// f_{u^2,P}(Q), with its steps in G1. For P in G1 it is a power of the Tate pairing, so it is
// linear in Q on the whole twist, and sees only Q's part in G2. Two polynomial identities modulo r
// remain:
//
//   - Clearing the cofactor multiplies that part by 4u^2 - 2u - 1.
//   - The twisted pairing is the ate pairing to the power (u^3 + 3u - 2) / (u - 1).
//
// Their quotient is u^2 - u. A power by u is a Frobenius map, so the correction is one product.
#pragma once

#include "field/batch_inverse.h"
#include "field/fp12.h"
#include "group/point.h"

// r = a b + c.
OUTLINE void fp2_mul_by_fp_add(fp2* r, const fp2* a, const fp* b, const fp2_wide* c) {
    fp_wide t;
    fp_add_product_inline(&t, &c->c0, &a->c0, b);
    fp_reduce_inline(&r->c0, &t);
    fp_add_product_inline(&t, &c->c1, &a->c1, b);
    fp_reduce_inline(&r->c1, &t);
}

// The line constant + x X + y Y = 0 on the curve. Magnitudes up to 6.
typedef struct {
    fp constant_term, x, y;
} g1_line;

// f *= twice the line's value at Q, up to a factor that the final exponentiation removes:
//   y + x (Qx / Qy) w + (constant / Qy) w^3.
// The product is that of fp12_mul_by_line() on a D-type twist, but that y lies in Fp.
OUTLINE void fp12_mul_by_g1_line(fp12* f, const g1_line* l, const fp2* x_over_y,
                                 const fp2* over_y) {
    fp2 at_w;
    fp2 at_w_cubed;
    fp2 t;
    fp6 first;
    fp6_wide shared;
    fp6_wide second;
    fp2_mul_by_fp(&at_w, x_over_y, &l->x);
    fp2_mul_by_fp(&at_w_cubed, over_y, &l->constant_term);
    fp6_v_times_minus(&first, &f->c1, &f->c0);
    fp6_sub(&f->c1, &f->c1, &f->c0);

    t = at_w;
    fp_add(&t.c0, &t.c0, &l->y);
    fp6_twice_mul_by_01_wide(&shared, &f->c0, &t, &at_w_cubed);
    fp6_twice_mul_by_01_wide(&second, &first, &at_w, &at_w_cubed);
    fp6_reduce_sum(&f->c0, &shared, &second, 0);

    fp_add(&t.c0, &l->y, &l->y);
    fp2_mul_by_fp_add(&f->c1.c0, &f->c1.c0, &t.c0, &shared.c0);
    fp2_mul_by_fp_add(&f->c1.c1, &f->c1.c1, &t.c0, &shared.c1);
    fp2_mul_by_fp_add(&f->c1.c2, &f->c1.c2, &t.c0, &shared.c2);
}

// With z = |u|, f_{u^2,P} = f_{z,P}^z f_{z,[z]P}. Takes those two halves, and leaves in `second` a
// Miller value of the ate pairing with the cleared hash.
OUTLINE void twisted_combine(fp12* first, fp12* second) {
    fp12_frobenius(first, first, 1);
    if (U_IS_NEGATIVE) {
        fp12_conjugate(first, first);
    }
    fp12_mul(first, first, second);

    fp12_frobenius(second, first, 2);
    fp12_frobenius(first, first, 1);
    fp12_conjugate(first, first);
    fp12_mul(second, second, first);
}

typedef struct {
    g1_point base; // P, or [z] P
    g1_point t;    // the running multiple of the base
    fp2 x_over_y;  // of Q
    fp2 over_y;
    mask active; // as in a miller_pair
} twisted_pair;

// The line through a and b: the cross product of their coordinates. Needs a != b.
OUTLINE void g1_chord(g1_line* l, const g1_point* a, const g1_point* b) {
    fp_difference_of_products(&l->x, &a->y, &b->z, &a->z, &b->y);
    fp_difference_of_products(&l->y, &a->z, &b->x, &a->x, &b->z);
    fp_difference_of_products(&l->constant_term, &a->x, &b->y, &a->y, &b->x);
}

// T = 2T for a sign of zero, and otherwise T + sign * base. Multiplies f by the line that T
// followed.
OUTLINE void twisted_step(fp12* f, twisted_pair* pair, int sign) {
    g1_line l;
    if (sign == 0) { // as in doubling_step()
        fp_sqr(&l.x, &pair->t.x);
        fp_scale(&l.x, &l.x, 3);
        fp_neg(&l.x, &l.x);
        g1_double_with_tangent(&pair->t, &l.y, &l.constant_term, &pair->t);
    } else {
        g1_point addend = pair->base;
        if (sign < 0) {
            g1_neg(&addend, &addend);
        }
        g1_chord(&l, &pair->t, &addend);
        g1_add(&pair->t, &pair->t, &addend);
    }
    if (any_lane(~pair->active)) {
        fp t;
        fp_set_one(&t);
        fp_move_if(&l.y, &t, ~pair->active);
        fp_set_zero(&t);
        fp_move_if(&l.x, &t, ~pair->active);
        fp_move_if(&l.constant_term, &t, ~pair->active);
    }
    fp12_mul_by_g1_line(f, &l, &pair->x_over_y, &pair->over_y);
}

// f = the product of the f_{z,T}(Q), which share their squarings. Leaves [z] T.
OUTLINE void twisted_half(fp12* f, twisted_pair* pairs, u32 count) {
    for (u32 j = 0; j < count; j++) {
        pairs[j].base = pairs[j].t;
    }
    fp12_set_one(f);
    for (int i = U_LENGTH - 2; i >= 0; i--) {
        if (i != U_LENGTH - 2) {
            fp12_sqr(f, f);
        }
        for (u32 j = 0; j < count; j++) {
            twisted_step(f, &pairs[j], 0);
            if (U_DIGITS[i] != 0) {
                twisted_step(f, &pairs[j], U_DIGITS[i]);
            }
        }
    }
}
