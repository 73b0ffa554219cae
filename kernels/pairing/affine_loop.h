// Miller loops in affine coordinates, for a lane that has dozens of pairs. Each step takes one
// inversion for all of them (Lauter, Montgomery and Naehrig, Pairing 2010), and quadruples where it
// can. The steps are in G1 for the twisted ate pairing, and in G2 for the ate pairing.
//
// A quadrupling's function has the divisor 4(T) + (-4T) - 5(O). It is
//   XY + alpha Y + beta X^2 + gamma X + delta,
// and costs 15 products in Fp2, where two lines cost 20 or 22. Vertical lines lie in a subfield.
//
// The points that move must have order r, and then no denominator is zero.
#pragma once

#include "pairing/lines.h"
#include "pairing/twisted_ate.h"
#include "thread/segment.h"

// What the functions, divided by Y or XY, need of the point that they are evaluated at.
typedef struct {
    fp x_over_y, over_y, over_x, over_xy;
} g1_ratios;

typedef struct {
    fp2 x_over_y, over_y, over_x, over_xy;
} g2_ratios;

// f *= (c + a v^k) + b w, as in fp12_mul(), for 15M. Here (c, k) is (1, 1) or (xi, 2).
OUTLINE void fp12_mul_by_quadrupling(fp12* f, const fp2* a, u32 k, const fp6* b) {
    fp2 c;
    fp6 s;
    fp6 t;
    fp6 difference = *b;
    fp6_wide shared;
    fp6_add(&s, &f->c0, &f->c1);
    fp2_settle(&s.c0); // c s enters the result with no product
    fp2_settle(&s.c1);
    fp2_settle(&s.c2);
    fp2_set_one(&c);
    fp2_mul_by_xi(&t.c0, &b->c2);
    if (k == 1) {
        fp2_mul_wide(&shared.c1, &s.c0, a);
        fp2_mul_wide(&shared.c2, &s.c1, a);
        fp2_mul_by_xi(&t.c1, &s.c2);
        fp2_mul_wide(&shared.c0, &t.c1, a);
        fp2_sub(&t.c1, &b->c0, a);
        t.c2 = b->c1;
        fp2_sub(&difference.c1, &b->c1, a);
    } else {
        fp2_mul_wide(&shared.c2, &s.c0, a);
        fp2_mul_by_xi(&c, &c);
        fp2_mul_by_xi(&s.c0, &s.c0);
        fp2_mul_by_xi(&s.c1, &s.c1);
        fp2_mul_by_xi(&s.c2, &s.c2);
        fp2_mul_wide(&shared.c0, &s.c1, a);
        fp2_mul_wide(&shared.c1, &s.c2, a);
        t.c1 = b->c0;
        fp2_sub(&t.c2, &b->c1, a);
        fp2_sub(&difference.c2, &b->c2, a);
    }
    fp2_sub(&t.c0, &t.c0, &c);
    fp2_sub(&difference.c0, &b->c0, &c);
    fp6_mul_add(&t, &f->c1, &t, &shared);
    fp6_mul_add(&difference, &f->c0, &difference, &shared);
    fp6_add(&f->c0, &t, &s);
    fp6_add(&f->c1, &difference, &s);
}

// Each of these multiplies f by a function's value at a point of the other group: either the line
// constant + x X + Y, or a quadrupling's, whose `coefficients` are alpha to delta. If the ratios
// are zero, the final exponentiation removes the value.

INLINE void g1_apply_line(fp12* f, const fp* constant_term, const fp* x, const g2_ratios* at) {
    g1_line l;
    l.constant_term = *constant_term;
    l.x = *x;
    fp_set_one(&l.y);
    fp12_mul_by_g1_line(f, &l, &at->x_over_y, &at->over_y);
}

INLINE void g2_apply_line(fp12* f, const fp2* constant_term, const fp2* x, const g1_ratios* at) {
    line l;
    fp2_mul_by_fp(&l.constant_term, constant_term, &at->over_y);
    fp2_mul_by_fp(&l.x, x, &at->x_over_y);
    fp2_set_one(&l.y);
    fp12_mul_by_line(f, &l);
}

// At (X, Y) = (Qx / w^2, Qy / w^3).
INLINE void g1_apply_quadrupling(fp12* f, const fp* coefficients, const g2_ratios* at) {
    fp2 a;
    fp6 b;
    fp2_mul_by_fp(&a, &at->over_x, &coefficients[0]);
    fp2_mul_by_fp(&b.c0, &at->x_over_y, &coefficients[1]);
    fp2_mul_by_fp(&b.c1, &at->over_y, &coefficients[2]);
    fp2_mul_by_fp(&b.c2, &at->over_xy, &coefficients[3]);
    fp12_mul_by_quadrupling(f, &a, 1, &b);
}

// At (X, Y) = (Px w^2, Py w^3), and times xi.
INLINE void g2_apply_quadrupling(fp12* f, const fp2* coefficients, const g1_ratios* at) {
    fp2 a;
    fp6 b;
    fp2_mul_by_fp(&a, &coefficients[0], &at->over_x);
    fp2_mul_by_fp(&b.c2, &coefficients[1], &at->x_over_y);
    fp2_mul_by_fp(&b.c1, &coefficients[2], &at->over_y);
    fp2_mul_by_fp(&b.c0, &coefficients[3], &at->over_xy);
    fp12_mul_by_quadrupling(f, &a, 2, &b);
}

// A step is T + base, T - base, 2T or 4T.
enum { STEP_SUBTRACT = -1, STEP_ADD = 1, STEP_DOUBLE = 2, STEP_QUADRUPLE = 4 };

#define TEMPLATE "pairing/affine_loop.inc.h"
#include "field/each_field.h"
