// Miller's loop for the optimal ate pairing (Vercauteren, 2010), over several pairs at once.
#pragma once

#include "pairing/lines.h"

typedef struct {
    g2_point t; // the running multiple of q
    g1_affine p;
    g2_affine q;
    mask active; // a pair that is absent, or has a point at infinity, contributes one
} miller_pair;

// Starts the pair whose p and q are set, in the lanes where it is `present`.
OUTLINE void miller_pair_start(miller_pair* pair, mask present) {
    pair->active = present & ~g1_affine_is_infinity(&pair->p) & ~g2_affine_is_infinity(&pair->q);
    g2_from_affine(&pair->t, &pair->q);
}

// T = 2T, and the tangent's value at P.
OUTLINE void miller_pair_double(line* l, miller_pair* pair) {
    doubling_step(l, &pair->t);
    line_evaluate(l, &pair->p, pair->active);
}

// T = T + sign * psi^power(Q), and the chord's value at P.
OUTLINE void miller_pair_add(line* l, miller_pair* pair, int sign, int power) {
    g2_point image;
    image.x = pair->q.x;
    image.y = pair->q.y;
    fp2_set_one(&image.z);
    for (int i = 0; i < power; i++) {
        g2_psi(&image, &image);
    }
    if (sign < 0) {
        g2_neg(&image, &image);
    }
    const g2_affine addend = {image.x, image.y};
    addition_step(l, &pair->t, &addend);
    line_evaluate(l, &pair->p, pair->active);
}

// f = the product of the pairs' Miller functions. The pairs share the squarings of f.
//
// LOOP_DIGITS spells |u| on BLS12 and |6u + 2| on BN, in signed binary, lowest first.
OUTLINE void miller_loop(fp12* f, miller_pair* pairs, u32 count) {
    line l;
    fp12_set_one(f);
    for (int i = LOOP_LENGTH - 2; i >= 0; i--) {
        if (i != LOOP_LENGTH - 2) {
            fp12_sqr(f, f);
        }
        for (u32 j = 0; j < count; j++) {
            miller_pair_double(&l, &pairs[j]);
            fp12_mul_by_line(f, &l);
            if (LOOP_DIGITS[i] != 0) {
                miller_pair_add(&l, &pairs[j], LOOP_DIGITS[i], 0);
                fp12_mul_by_line(f, &l);
            }
        }
    }

    // After the final exponentiation, the conjugate is the inverse.
    if (U_IS_NEGATIVE) {
        fp12_conjugate(f, f);
    }

    // On BN the loop closes with [6u + 2] Q + psi(Q) - psi^2(Q).
    for (u32 j = 0; !FAMILY_IS_BLS12 && j < count; j++) {
        if (U_IS_NEGATIVE) {
            g2_neg(&pairs[j].t, &pairs[j].t);
        }
        miller_pair_add(&l, &pairs[j], +1, 1);
        fp12_mul_by_line(f, &l);
        miller_pair_add(&l, &pairs[j], -1, 2);
        fp12_mul_by_line(f, &l);
    }
}
