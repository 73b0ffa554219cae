// The final exponentiation: a power (p^12 - 1) / r, times a fixed factor that makes it cheaper.
// The factor is the one that blst, mcl and gnark-crypto use, so the values equal theirs.
#pragma once

#include "pairing/cyclotomic.h"

// r = a / b, in the cyclotomic subgroup.
OUTLINE void cyclotomic_div(fp12* r, const fp12* a, const fp12* b) {
    fp12 inverse;
    fp12_conjugate(&inverse, b);
    fp12_mul(r, a, &inverse);
}

// r *= a^(p^power).
OUTLINE void fp12_mul_by_frobenius(fp12* r, const fp12* a, u32 power) {
    fp12 image;
    fp12_frobenius(&image, a, power);
    fp12_mul(r, r, &image);
}

// f = f^((p^6 - 1)(p^2 + 1)), which lies in the cyclotomic subgroup.
OUTLINE void easy_part(fp12* f) {
    fp12 inverse;
    fp12_invert(&inverse, f);
    fp12_conjugate(f, f);
    fp12_mul(f, f, &inverse);
    fp12_mul_by_frobenius(f, f, 2);
}

#if FAMILY_IS_BLS12

// Hayashida, Hayasaka and Teruya (2020):
//   3 (p^4 - p^2 + 1) / r = (u - 1)^2 (u + p)(u^2 + p^2 - 1) + 3.
OUTLINE void hard_part(fp12* f) {
    fp12 a;
    fp12 b;
    fp12_copy(&a, f);
    for (int i = 0; i < 2; i++) {
        cyclotomic_power_u(&b, &a);
        cyclotomic_div(&a, &b, &a); // u - 1
    }

    cyclotomic_power_u(&b, &a);
    fp12_mul_by_frobenius(&b, &a, 1); // u + p

    cyclotomic_power_u(&a, &b);
    cyclotomic_power_u(&a, &a);
    fp12_mul_by_frobenius(&a, &b, 2);
    cyclotomic_div(&a, &a, &b); // u^2 + p^2 - 1

    fp12_mul(&a, &a, f);
    cyclotomic_sqr(f);
    fp12_mul(f, f, &a); // + 3
}

#else

// Fuentes-Castaneda, Knapp and Rodriguez-Henriquez (SAC 2011), with the factor 2u (6u^2 + 3u + 1).
// With a = f^(12u^3 + 6u^2 + 6u) and b = a / f^(2u), the result is
//   a f^(6u^2 + 1) * b^p * a^(p^2) * (b / f)^(p^3).
OUTLINE void hard_part(fp12* f) {
    fp12 f_2u;
    fp12 f_6uu;
    fp12 a;
    fp12 b;
    cyclotomic_power_u(&f_2u, f);
    cyclotomic_sqr(&f_2u);
    fp12_copy(&a, &f_2u);
    cyclotomic_sqr(&a);
    fp12_mul(&a, &a, &f_2u); // 6u
    cyclotomic_power_u(&f_6uu, &a);
    fp12_copy(&b, &f_6uu);
    cyclotomic_sqr(&b);
    cyclotomic_power_u(&b, &b); // 12u^3
    fp12_mul(&a, &a, &f_6uu);
    fp12_mul(&a, &a, &b);
    cyclotomic_div(&b, &a, &f_2u);

    fp12 b_over_f;
    cyclotomic_div(&b_over_f, &b, f);
    fp12_mul(f, f, &f_6uu);
    fp12_mul(f, f, &a);
    fp12_mul_by_frobenius(f, &b, 1);
    fp12_mul_by_frobenius(f, &a, 2);
    fp12_mul_by_frobenius(f, &b_over_f, 3);
}

#endif

// Zero, which no pairing gives, stays zero.
OUTLINE void final_exponentiation(fp12* f) {
    easy_part(f);
    hard_part(f);
}

// Takes the fixed factor out of a final exponentiation, which leaves the textbook value.
INLINE void remove_fixed_factor(fp12* f) {
    cyclotomic_power(f, f, FACTOR_INVERSE_DIGITS, FACTOR_INVERSE_LENGTH);
}
