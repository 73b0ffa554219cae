// From uniform bytes to the subgroups of a BN curve, by the map of Shallue and van de Woestijne.
#pragma once

#include "field/fp_inverse.h"
#include "field/square_root.h"
#include "group/point.h"
#include "hash/hash_to_field.h"

// A BN curve has prime order.
INLINE void g1_clear_cofactor(g1_point* a) {
    (void)a;
}

// a = [u] a + psi([3u] a) + psi^2([u] a) + psi^3(a), by Horner's rule in psi (Fuentes-Castaneda,
// Knapp and Rodriguez-Henriquez, SAC 2011).
OUTLINE void g2_clear_cofactor(g2_point* a) {
    g2_point multiple;
    g2_mul_by_u(&multiple, a);
    for (int power = 2; power >= 0; power--) {
        g2_psi(a, a);
        for (int times = power == 1 ? 3 : 1; times > 0; times--) {
            g2_add(a, a, &multiple);
        }
    }
}

#define TEMPLATE "hash/svdw.inc.h"
#include "field/each_field.h"
