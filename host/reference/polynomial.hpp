// Polynomials over the integers and over a prime field.
#pragma once

#include "reference/integer.hpp"

#include <vector>

namespace pairwarp::reference {

/// Coefficients, the constant term first.
using Polynomial = std::vector<Integer>;

Integer evaluate(const Polynomial& a, const Integer& x);

Polynomial derivative(const Polynomial& a);

/// The k-th cyclotomic polynomial Phi_k, and (X^k - 1) / Phi_k.
Polynomial cyclotomic(std::size_t k);
Polynomial inverse_cyclotomic(std::size_t k);

/// The ring Fp[X]. Arguments and results are reduced: coefficients in [0, p), the last not zero.
class Polynomials {
public:
    explicit Polynomials(Integer p) : p_(std::move(p)) {}

    /// Takes any coefficients.
    [[nodiscard]] Polynomial reduce(Polynomial a) const;

    /// a - b c.
    [[nodiscard]] Polynomial subtract_product(Polynomial a, const Polynomial& b,
                                              const Polynomial& c) const;

    [[nodiscard]] Polynomial multiply(const Polynomial& a, const Polynomial& b) const;

    /// `a`, which is not zero, over its leading coefficient.
    [[nodiscard]] Polynomial monic(const Polynomial& a) const;

    struct Division {
        Polynomial quotient, remainder;
    };

    /// The divisor is not zero.
    [[nodiscard]] Division divide(Polynomial a, const Polynomial& divisor) const;

    /// The inverse of a constant that is not zero.
    [[nodiscard]] Integer inverse(const Integer& constant) const;

    /// The inverse of `a` modulo a polynomial that is coprime to it.
    [[nodiscard]] Polynomial inverse(const Polynomial& a, const Polynomial& modulus) const;

    /// Monic; `a` is not zero.
    [[nodiscard]] Polynomial gcd(Polynomial a, Polynomial b) const;

    struct Congruence {
        Polynomial factor, remainder; ///< factor a = remainder, modulo the modulus
    };

    /// Euclid's algorithm, up to the first remainder of at most `size` coefficients.
    [[nodiscard]] Congruence euclid(const Polynomial& a, const Polynomial& modulus,
                                    std::size_t size) const;

    /// A root of a product of distinct linear factors, by Cantor and Zassenhaus's splitting.
    [[nodiscard]] Integer root(Polynomial a) const;

private:
    Integer p_;
};

} // namespace pairwarp::reference
