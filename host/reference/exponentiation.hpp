// Powers in Fp^k that use the Frobenius map (Enge and Milan, section 4).
#pragma once

#include "reference/field.hpp"
#include "reference/polynomial.hpp"

#include <vector>

namespace pairwarp::reference {

/// base^exponent(p), by Avanzi and Mihailescu's method: the coefficients, of either sign, share
/// their squarings and one table of small powers.
Element avanzi_mihailescu(const Element& base, const Polynomial& exponent);

/// base^exponent(p), for coefficients in [0, p), by the method of Nogami, Kato, Nekado and
/// Morikawa, which needs fewer Frobenius maps.
Element nogami(const Element& base, const Polynomial& exponent);

/// base^(sum of exponent[i](x) p^i), by the method of Scott, Benger, Charlemagne, Dominguez Perez
/// and Kachisa: powers by x, their Frobenius images, and an addition sequence through the small
/// coefficients.
Element scott(const Element& base, const Integer& x, const std::vector<Polynomial>& exponent);

} // namespace pairwarp::reference
