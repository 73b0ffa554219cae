// Integers of any size, and their signed binary expansions.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <vector>

namespace pairwarp::reference {

using Integer = mpz_class;

/// The residue of n in [0, modulus).
Integer mod(const Integer& n, const Integer& modulus);

Integer power(const Integer& base, std::size_t exponent);

/// base^exponent in [0, modulus). A negative exponent needs a base that is invertible.
Integer power_mod(const Integer& base, const Integer& exponent, const Integer& modulus);

/// The number of bits in |n|; 0 for 0.
std::size_t bit_length(const Integer& n);

/// The bit of weight 2^position in n >= 0.
bool bit(const Integer& n, std::size_t position);

/// Baillie-PSW and further Miller-Rabin rounds.
bool is_prime(const Integer& n);

/// Digits in {-1, 0, 1}, the most significant first. That one is always 1.
using Digits = std::vector<int>;

/// The binary expansion of n > 0.
Digits binary_digits(const Integer& n);

/// The non-adjacent form of n > 0.
Digits naf_digits(const Integer& n);

} // namespace pairwarp::reference
