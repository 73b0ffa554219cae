// Families of curves whose parameters are polynomials in x.
#pragma once

#include "reference/polynomial.hpp"

#include <vector>

namespace pairwarp::reference {

struct RationalPolynomial {
    Polynomial numerator;
    Integer denominator;
};

/// A curve's place in a family: p = p(x), and r divides r(x).
struct PolynomialFamily {
    Integer x;
    RationalPolynomial p, r;
};

/// The hard part of the final exponentiation, as Scott et al. write it (Enge and Milan, section 4):
/// Phi_k(p) / r = cofactor / scale * sum(digits[i](x) p^i).
struct FamilyExponent {
    /// Throws std::invalid_argument unless the family has this p, r and embedding degree.
    FamilyExponent(const PolynomialFamily& family, const Integer& p, const Integer& r,
                   std::size_t k);

    Integer x;
    std::vector<Polynomial> digits;
    Integer scale;    ///< s of Table 12, which clears the denominators
    Integer cofactor; ///< r(x) / r
};

} // namespace pairwarp::reference
