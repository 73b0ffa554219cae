// Endomorphisms of small degree, and the pairing of Ionica and Joux, "Pairing computation on
// elliptic curves with efficiently computable endomorphism and small embedding degree".
#pragma once

#include "reference/groups.hpp"
#include "reference/miller.hpp"

namespace pairwarp::reference {

/// phi^2 + a phi + b = 0, so b is the degree of phi.
struct CharacteristicEquation {
    Integer a, b;

    /// Throws std::invalid_argument unless its roots are not real and b is at most max_degree.
    void check() const;
    [[nodiscard]] Integer at(const Integer& x) const { return (x + a) * x + b; }

    static constexpr int max_degree = 256;
};

class Endomorphism {
public:
    /// Finds the endomorphism with this equation that maps `g1` to [eigenvalue] g1. Throws
    /// std::invalid_argument if there is none. `groups` must outlive it.
    Endomorphism(const Groups& groups, const Point& g1, CharacteristicEquation equation,
                 Integer eigenvalue);

    /// The image of a point over Fp or Fp^k.
    [[nodiscard]] Point operator()(const Point& point) const;

    /// a_phi(P, Q) of Theorem 3 by Algorithm 3, up to a factor that the final exponentiation
    /// removes. It reduces to the Tate pairing to the power b c. Neither point is at infinity.
    [[nodiscard]] Element pairing_function(const Point& p, const Point& q,
                                           Miller::Options options) const;

    [[nodiscard]] const CharacteristicEquation& equation() const { return equation_; }
    [[nodiscard]] const Integer& eigenvalue() const { return eigenvalue_; }

    /// phi(x, y) = (numerator(x) / denominator(x), y y_numerator(x) / denominator(x)^2).
    struct Map {
        Polynomial numerator, denominator, y_numerator;
    };

private:
    /// The product of corr_{P,K}(Q) over the finite points K of the kernel, up to a factor in Fp.
    [[nodiscard]] Fraction correction(const Point& p, const Point& q) const;

    const Groups& groups_;
    CharacteristicEquation equation_;
    Integer eigenvalue_;
    Map map_;
    Polynomial order_two_; ///< vanishes at the x of the kernel's points of order 2
    Polynomial pairs_;     ///< vanishes once at the x of each other pair K, -K
};

} // namespace pairwarp::reference
