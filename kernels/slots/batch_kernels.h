// The slot machine's sums of randomized multiples.
#pragma once

#include "group/marks.h"
#include "group/randomizer.h"
#include "slots/machine.h"

// The elements in a row of a table, and how many there are: see generate/slots/groups.py.
enum { ROW_X, ROW_Y, ROW_Z, ROW_MINUS_Y, ROW_X_TIMES_LAMBDA, ROW_X_TIMES_LAMBDA_SQUARED, ROW_SIZE };

// Puts the digits of a row's randomizer in a slot, from the top down, eight to a limb.
INLINE void slot_draw_digits(slots own, u32 slot, const randomizer_seed* seed, u32 row,
                             u32 security_bits) {
    word bits[8];
    randomizer_digits digits;
    draw_randomizer(bits, seed, row);
    recode_randomizer(&digits, bits, security_bits);
    const fp packed = {
        {digits.top << 28, digits.lower[0], digits.lower[1], digits.lower[2], digits.lower[3]}};
    slot_set(own, slot, packed);
}

// The digit of that slot which comes `place` places after the top one.
INLINE u32 slot_digit(slots own, u32 slot, u32 place) {
    const fp packed = slot_get(own, slot);
    word eight = 0;
    UNROLL
    for (u32 i = 0; i < 5; i++) { // an index would put the limbs on the stack
        eight |= packed.limbs[i] & mask_of((place + 7) / 8 == i);
    }
    return eight >> (4 * ((place + 7) % 8)) & 15;
}

// Copies [digit] P from P's table to the slots from `to` on, for a digit that is not zero.
INLINE void slots_look_up(slots own, u32 to, u32 table, u32 digit, u32 degree) {
    const u32 row =
        (digit_is_in(DIGITS_OF_TWO, digit) & 1) | (digit_is_in(DIGITS_OF_THETA, digit) & 2);
    const u32 first = table + row * ROW_SIZE * degree;
    const u32 x = (digit_is_in(DIGITS_TIMES_LAMBDA, digit) & ROW_X_TIMES_LAMBDA) |
                  (digit_is_in(DIGITS_TIMES_LAMBDA_SQUARED, digit) & ROW_X_TIMES_LAMBDA_SQUARED);
    const u32 y = digit_is_in(DIGITS_NEGATED, digit) ? ROW_MINUS_Y : ROW_Y;
    NO_UNROLL
    for (u32 i = 0; i < degree; i++) {
        slot_set(own, to + i, slot_get(own, first + x * degree + i));
        slot_set(own, to + degree + i, slot_get(own, first + y * degree + i));
        slot_set(own, to + 2 * degree + i, slot_get(own, first + ROW_Z * degree + i));
    }
}

// Sets the element that starts at a slot to a constant of Fp.
INLINE void slots_set(slots own, u32 first, CONSTANT fp_stored* value, u32 degree) {
    for (u32 i = 0; i < degree; i++) {
        fp part;
        fp_constant(&part, i == 0 ? value : &FIELD_ZERO);
        slot_set(own, first + i, part);
    }
}

#define TEMPLATE "slots/batch_kernels.inc.h"
#include "field/each_field.h"
