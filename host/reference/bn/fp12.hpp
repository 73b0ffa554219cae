// Fp6 = Fp2[v]/(v^3 - xi) and Fp12 = Fp6[w]/(w^2 - v). With lazy reduction, an operation reduces
// once for each coefficient of its result.
#pragma once

#include "reference/bn/fp2.hpp"
#include "reference/bn/options.hpp"

namespace pairwarp::reference::bn {

/// c0 + c1 v + c2 v^2.
template <class T>
struct Cubic {
    T c0, c1, c2;

    bool operator==(const Cubic&) const = default;
    Cubic operator+(const Cubic& b) const { return {c0 + b.c0, c1 + b.c1, c2 + b.c2}; }
    Cubic operator-(const Cubic& b) const { return {c0 - b.c0, c1 - b.c1, c2 - b.c2}; }
    Cubic operator-() const { return {-c0, -c1, -c2}; }
    [[nodiscard]] Cubic times_v() const { return {c2.times_xi(), c0, c1}; }
};

using Fp6 = Cubic<Fp2>;
using Wide6 = Cubic<Wide2>;

Fp6 reduce(const Wide6& a);

/// a0 b1 + a1 b0 in one product, given the sum a0 b0 + a1 b1.
Wide2 cross_term(const Fp2& a0, const Fp2& a1, const Fp2& b0, const Fp2& b1, const Wide2& sum);

/// even + odd w.
struct Fp12 {
    Fp6 even, odd;

    /// From the coefficients of w^0 to w^5, and back.
    static Fp12 from_powers(const std::array<Fp2, 6>& g);
    [[nodiscard]] std::array<Fp2, 6> powers() const;

    bool operator==(const Fp12&) const = default;

    /// The power p^6.
    [[nodiscard]] Fp12 conjugate() const { return {even, -odd}; }

    /// The power p^n, for n = 1, 2 or 3 ([A+], section 3.7).
    [[nodiscard]] Fp12 frobenius(std::size_t n) const;
};

/// Karatsuba: 18 products in Fp2.
Fp12 operator*(const Fp12& a, const Fp12& b);

/// 3 products and 12 squares in [ABLR], by Chung and Hasan's SQR3; 12 products in [A+].
Fp12 square(const Fp12& a, Formulas formulas);

/// [A+], Algorithms 3 and 4. Throws std::domain_error for zero.
Fp12 inverse(const Fp12& a, Formulas formulas);

} // namespace pairwarp::reference::bn
