// From uniform bytes to the subgroups, as in RFC 9380's suites for BLS12 curves (section 8.8).
#pragma once

#include "field/square_root.h"
#include "group/point.h"
#include "hash/hash_to_field.h"

// a = [1 - u] a (section 8.8.1).
OUTLINE void g1_clear_cofactor(g1_point* a) {
    g1_point multiple;
    g1_mul_by_u(&multiple, a);
    g1_sub(a, a, &multiple);
}

// a = [u^2 - u - 1] a + [u - 1] psi(a) + psi^2([2] a) (Budroni and Pintore; appendix G.3).
// With s = [u] a + psi(a), that is [u] s - s - a + psi^2([2] a).
OUTLINE void g2_clear_cofactor(g2_point* a) {
    g2_point image;
    g2_point s;
    g2_psi(&image, a);
    g2_mul_by_u(&s, a);
    g2_add(&s, &s, &image);

    g2_psi(&image, &image);
    g2_double(&image, &image);
    g2_sub(a, &image, a);
    g2_sub(a, a, &s);
    g2_mul_by_u(&s, &s);
    g2_add(a, a, &s);
}

#define TEMPLATE "hash/hash_to_curve.inc.h"
#include "field/each_field.h"
