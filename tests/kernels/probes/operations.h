// What a probe kernel can be asked to do with its operands a and b, and its number k.
#pragma once

enum FieldOperation {
    FIELD_ADD,
    FIELD_SUB,
    FIELD_NEG,
    FIELD_SCALE, // k a
    FIELD_MUL,
    FIELD_SQR,
    FIELD_INVERT,
    FIELD_EQUAL,                      // one or zero
    FIELD_DIFFERENCE_OF_PRODUCTS,     // a b - b b
    FIELD_SQUARE_MINUS_THREE_SQUARES, // a^2 - 3 b^2
    FIELD_WIDE_SUM,                   // k a b, from k wide terms
    FIELD_WIDE_DIFFERENCE,            // a b - (k - 1) b^2, from k wide terms
    // With x = k a and y = (2 - k) b, each of magnitude 2k:
    FIELD_LAZY_STORE, // y
    FIELD_LAZY_MUL,   // x y
    FIELD_LAZY_SQR,   // y^2
    FIELD_LAZY_ZERO,  // whether y is zero
    // On curves that have square roots:
    FIELD_SQRT_RATIO,
    FIELD_RATIO_IS_SQUARE,
    FIELD_IS_ODD,
    FIELD_IS_LARGER,
};

enum TowerOperation {
    TOWER_HALVES_MUL,    // the halves of a and b, as elements of Fp6
    TOWER_HALVES_INVERT, // the halves of a
    TOWER_SQR,
    TOWER_INVERT,
    TOWER_CONJUGATE,
    TOWER_FROBENIUS,      // a^(p^k)
    TOWER_MUL_BY_LINE,    // b's first half is the line
    TOWER_CYCLOTOMIC_SQR, // k times
    TOWER_COMPRESSED_SQR, // k times; decompressed in one batch, between two copies of b
    TOWER_POWER_U,
};

enum PointOperation {
    POINT_DOUBLE,
    POINT_SUB,
    POINT_ADD_AFFINE, // b's z must be one
    POINT_MUL_BY_U,
    POINT_ENDOMORPHISM,
    POINT_PSI,         // in G2
    POINT_EQUAL,       // x is one or zero
    POINT_IN_SUBGROUP, // the same
};
