// Miller's loop for the optimal ate pairing (Vercauteren, 2010), over several pairs at once.
#pragma once

#include "pairing/lines.h"

typedef struct {
    g2_point t; // the running multiple of q
    g1_affine p;
    g2_affine q;
    mask active; // a pair that is absent, or has a point at infinity, contributes one

    // If this is not null, q's lines are read from it, from row `next_line` on, and t is not used.
    GLOBAL const fp_stored* known_lines;
    word next_line;
} miller_pair;

// Starts the pair whose p and q are set, in the lanes where it is `present`. If either is
// unwritten, so is t, and then every tangent is zero.
OUTLINE void miller_pair_start(miller_pair* pair, mask present) {
    pair->active = present & ~g1_affine_is_infinity(&pair->p) & ~g2_affine_is_infinity(&pair->q);
    pair->known_lines = 0;
    g2_from_affine(&pair->t, &pair->q);
    g2_set_unwritten_if(&pair->t, g1_affine_is_unwritten(&pair->p));
}

// T = 2T for a sign of zero, and otherwise T + sign * psi^power(Q). Gives the line that T followed.
OUTLINE void miller_move(line* l, g2_point* t, const g2_affine* q, int sign, int power) {
    if (sign == 0) {
        doubling_step(l, t);
        return;
    }
    g2_point image;
    image.x = q->x;
    image.y = q->y;
    fp2_set_one(&image.z);
    for (int i = 0; i < power; i++) {
        g2_psi(&image, &image);
    }
    if (sign < 0) {
        g2_neg(&image, &image);
    }
    const g2_affine addend = {image.x, image.y};
    addition_step(l, t, &addend);
}

// The value at P of the line of that step.
OUTLINE void miller_pair_line(line* l, miller_pair* pair, int sign, int power) {
    if (pair->known_lines) {
        line_load(l, pair->known_lines, pair->next_line);
        pair->next_line += 1;
    } else {
        miller_move(l, &pair->t, &pair->q, sign, power);
    }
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
            miller_pair_line(&l, &pairs[j], 0, 0);
            fp12_mul_by_line(f, &l);
            if (LOOP_DIGITS[i] != 0) {
                miller_pair_line(&l, &pairs[j], LOOP_DIGITS[i], 0);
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
        miller_pair_line(&l, &pairs[j], +1, 1);
        fp12_mul_by_line(f, &l);
        miller_pair_line(&l, &pairs[j], -1, 2);
        fp12_mul_by_line(f, &l);
    }
}

OUTLINE void miller_store_move(GLOBAL fp_stored* lines, word* row, g2_point* t, const g2_affine* q,
                               int sign, int power) {
    line l;
    miller_move(&l, t, q, sign, power);
    line_store(lines, *row, &l);
    *row += 1;
}

// Stores the MILLER_LINES lines that the loop takes from q, from row `row` on. The steps must be
// those of miller_loop(), in its order.
OUTLINE void miller_store_lines(GLOBAL fp_stored* lines, word row, const g2_affine* q) {
    g2_point t;
    g2_from_affine(&t, q);
    for (int i = LOOP_LENGTH - 2; i >= 0; i--) {
        miller_store_move(lines, &row, &t, q, 0, 0);
        if (LOOP_DIGITS[i] != 0) {
            miller_store_move(lines, &row, &t, q, LOOP_DIGITS[i], 0);
        }
    }
    if (!FAMILY_IS_BLS12) {
        if (U_IS_NEGATIVE) {
            g2_neg(&t, &t);
        }
        miller_store_move(lines, &row, &t, q, +1, 1);
        miller_store_move(lines, &row, &t, q, -1, 2);
    }
}
