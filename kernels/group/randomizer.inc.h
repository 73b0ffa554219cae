// A template for field/each_field.h: multiples by randomizers.

// [1] P, [2] P and [theta] P.
typedef struct {
    G(point) one, two, theta;
} G(digit_table);

// Takes any point of the curve, in table->one.
OUTLINE void G(fill_digit_table)(G(digit_table)* table) {
    G(double)(&table->two, &table->one);
    G(neg)(&table->theta, &table->one);
    G(endomorphism)(&table->theta.x, &table->theta.x);
    G(add)(&table->theta, &table->theta, &table->one);
}

// r = [digit] P. The multiples by lambda and lambda^2 have wx and w^2 x, where 1 + w + w^2 = 0.
OUTLINE void G(digit_multiple)(G(point)* r, const G(digit_table)* table, word residue) {
    G(set_infinity)(r);
    G(move_if)(r, &table->one, digit_is_in(DIGITS_OF_ONE, residue));
    G(move_if)(r, &table->two, digit_is_in(DIGITS_OF_TWO, residue));
    G(move_if)(r, &table->theta, digit_is_in(DIGITS_OF_THETA, residue));

    FIELD image;
    FIELD t;
    G(endomorphism)(&image, &r->x);
    F(add)(&t, &r->x, &image);
    F(neg)(&t, &t);
    F(move_if)(&r->x, &image, digit_is_in(DIGITS_TIMES_LAMBDA, residue));
    F(move_if)(&r->x, &t, digit_is_in(DIGITS_TIMES_LAMBDA_SQUARED, residue));
    F(neg)(&t, &r->y);
    F(move_if)(&r->y, &t, digit_is_in(DIGITS_NEGATED, residue));
}

// r = the sum of `count` multiples, which share their doublings. The top digit is never zero, so an
// unwritten point makes the sum unwritten.
OUTLINE void G(sum_randomized)(G(point)* r, const G(digit_table)* tables,
                               const randomizer_digits* scalars, u32 count, u32 security_bits) {
    G(point) addend;
    G(set_infinity)(r);
    for (u32 j = 0; j < count; j++) {
        G(digit_multiple)(j == 0 ? r : &addend, &tables[j], scalars[j].top);
        if (j > 0) {
            G(add)(r, r, &addend);
        }
    }
    for (u32 i = 0; i < security_bits / 4; i++) {
        G(double)(r, r);
        G(double)(r, r);
        for (u32 j = 0; j < count; j++) {
            G(digit_multiple)(&addend, &tables[j], (scalars[j].lower[i / 8] >> (4 * (i % 8))) & 15);
            G(add)(r, r, &addend);
        }
    }
}
