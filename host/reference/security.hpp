// How hard discrete logarithms are on a curve over a prime field.
#pragma once

#include "reference/curve.hpp"

namespace pairwarp::reference {

/// The lesser cost of Pollard's rho on the curve and the number field sieve in Fp^k. Unless
/// `generic_prime` says otherwise, p is taken to be the value of a small polynomial, which helps
/// the sieve. `label` is the level that a paper once gave the curve, or 0.
Security estimate_security(const Integer& p, const Integer& r, std::size_t k, bool generic_prime,
                           int label);

} // namespace pairwarp::reference
