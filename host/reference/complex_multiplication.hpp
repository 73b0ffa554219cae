// Curves of a given order, by complex multiplication.
#pragma once

#include "reference/elliptic.hpp"
#include "reference/polynomial.hpp"

namespace pairwarp::reference {

/// The class polynomial of the imaginary quadratic order of discriminant -d, for d = 0 or 3 mod 4.
Polynomial class_polynomial(long d);

/// A curve over a prime field with p + 1 - trace points, where 4 p = trace^2 + d y^2 and p is well
/// above d. Its endomorphisms are the order of discriminant -d.
EllipticCurve curve_with_trace(const Field& field, const Integer& trace, long d);

} // namespace pairwarp::reference
