// Polynomials over a prime field.
#pragma once

#include "reference/integer.hpp"

#include <vector>

namespace pairwarp::reference {

/// Coefficients, the constant term first.
using Polynomial = std::vector<Integer>;

/// The ring Fp[X]. Arguments and results are reduced: coefficients in [0, p), the last not zero.
class Polynomials {
public:
    explicit Polynomials(Integer p) : p_(std::move(p)) {}

    /// Takes any coefficients.
    [[nodiscard]] Polynomial reduce(Polynomial a) const;

    /// a - b c.
    [[nodiscard]] Polynomial subtract_product(Polynomial a, const Polynomial& b,
                                              const Polynomial& c) const;

    struct Division {
        Polynomial quotient, remainder;
    };

    /// The divisor is not zero.
    [[nodiscard]] Division divide(Polynomial a, const Polynomial& divisor) const;

    /// The inverse of a constant that is not zero.
    [[nodiscard]] Integer inverse(const Integer& constant) const;

    /// The inverse of `a` modulo a polynomial that is coprime to it, by Euclid's algorithm.
    [[nodiscard]] Polynomial inverse(const Polynomial& a, const Polynomial& modulus) const;

private:
    Integer p_;
};

} // namespace pairwarp::reference
