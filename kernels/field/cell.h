// Polynomials over Fr of degree below 64, given by a cell of their values (EIP-7594).
//
// The values of cell c lie on a coset h H of the 64th roots of unity, in bit-reversed order. So
// neighbours lie at x and -x, and give the even and the odd part of f(X) = e(X^2) + X o(X^2) at
// x^2:
//
//     2 e(x^2) = f(x) + f(-x),    2 o(x^2) = (f(x) - f(-x)) / x.
//
// The squares are in bit-reversed order again, on the coset of h^2. At each such level, 1 / x is
// FR_TWIDDLES[j] / h for pair j. Values are plain, and factors are in Montgomery's form.
#pragma once

#include "abi.h"
#include "field/fr.h"

// r = a / h, for the h of a cell.
OUTLINE void divide_by_shift(fr* r, const fr* a, word cell) {
    *r = *a;
    for (u32 bit = 0; bit < CELL_INDEX_BITS; bit++) {
        fr next;
        fr_mul_constant(&next, r, &FR_CELL_FACTORS[bit * FR_DIGITS]);
        fr_move_if(r, &next, word_bit(cell, bit));
    }
}

// (a, b) = (a + b, (a - b) factor).
OUTLINE void butterfly(fr* a, fr* b, const fr* factor) {
    fr difference;
    fr_sub(&difference, a, b);
    fr_add(a, a, b);
    fr_mul(b, &difference, factor);
}

// Reads the cell that starts at scalar `first`. Returns the lanes in which some value is all zeros.
OUTLINE mask cell_read(fr* values, GLOBAL const u8* scalars, word first) {
    mask unwritten = mask_of(false);
    for (u32 k = 0; k < CELL_VALUES; k++) {
        fr_read(&values[k], scalars, first + k);
        unwritten |= fr_is_unwritten(&values[k]);
    }
    return unwritten;
}

// values[0] = f(z), given z / h. Each level leaves the values of e + z o, which is wanted at z^2.
// That takes two products a value, no inversion, and no special case for a z among the points.
OUTLINE void cell_evaluate(fr* values, fr z_over_h) {
    for (u32 pairs = CELL_VALUES / 2; pairs > 0; pairs /= 2) {
        for (u32 j = 0; j < pairs; j++) {
            fr factor;
            fr_mul_constant(&factor, &z_over_h, &FR_TWIDDLES[j * FR_DIGITS]);
            butterfly(&values[2 * j], &values[2 * j + 1], &factor);
            fr_add(&values[j], &values[2 * j], &values[2 * j + 1]);
        }
        fr_mul(&z_over_h, &z_over_h, &z_over_h);
    }
    fr_mul_constant(values, values, FR_CELL_SCALE);
}

// From values to coefficients, lowest first, given 1 / h: an inverse Fourier transform in place.
OUTLINE void cell_interpolate(fr* values, fr over_h) {
    for (u32 span = 1; span < CELL_VALUES; span *= 2) {
        for (u32 j = 0; 2 * span * j < CELL_VALUES; j++) {
            fr factor;
            fr_mul_constant(&factor, &over_h, &FR_TWIDDLES[j * FR_DIGITS]);
            for (u32 k = 2 * span * j; k < 2 * span * j + span; k++) {
                butterfly(&values[k], &values[k + span], &factor);
            }
        }
        fr_mul(&over_h, &over_h, &over_h);
    }
    for (u32 k = 0; k < CELL_VALUES; k++) {
        fr_mul_constant(&values[k], &values[k], FR_CELL_SCALE);
    }
}
