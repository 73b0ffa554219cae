// The group law on the curve (g1_...) and on its twist (g2_...).
#pragma once

#include "field/fp2.h"

// r = 3b * a, trimmed, for the b of the curve and a settled a.
OUTLINE void g1_mul_by_3b(fp* r, const fp* a) {
#if 3 * CURVE_B < 32
    fp_scale(r, a, 3 * CURVE_B);
    fp_trim(r);
#else
    fp_mul_constant(r, a, G1_THREE_B);
#endif
}

// The same for the twist, whose b is b xi (M type) or b / xi (D type).
OUTLINE void g2_mul_by_3b(fp2* r, const fp2* a) {
#if TWIST_IS_M && 3 * CURVE_B * XI_GROWTH < 32
    fp2 t;
    fp2_mul_by_xi_inline(&t, a);
    fp2_scale(r, &t, 3 * CURVE_B);
    fp2_trim(r);
#else
    fp2_mul_constant(r, a, G2_THREE_B);
#endif
}

#define TEMPLATE "group/point.inc.h"
#include "field/each_field.h"

#define TEMPLATE "group/mul_by_u.inc.h"
#include "field/each_field.h"

// The Frobenius map, carried to the twist. It acts on G2 as multiplication by p.
OUTLINE void g2_psi(g2_point* r, const g2_point* a) {
    fp2_conjugate(&r->x, &a->x);
    fp2_conjugate(&r->y, &a->y);
    fp2_conjugate(&r->z, &a->z);
    fp2_mul_constant(&r->x, &r->x, PSI_X);
    fp2_mul_constant(&r->y, &r->y, PSI_Y);
}
