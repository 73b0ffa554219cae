// Miller's algorithm. f_{n,P} has the divisor n(P) - ([n]P) - (n - 1)(O) and is normalised at
// infinity. Equations and algorithms are numbered as in Enge and Milan, "Implementing
// cryptographic pairings at standard security levels".
#pragma once

#include "reference/elliptic.hpp"
#include "reference/interrupt.hpp"

#include <vector>

namespace pairwarp::reference {

/// The Miller loop. `steps` starts at R = P with f = 1; double_step() takes it to 2R, and
/// add_step(digit) to R + P or R - P, each with its line.
template <class Steps>
void miller_loop(const Digits& digits, Steps& steps) {
    for (std::size_t i = 1; i < digits.size(); ++i) {
        poll_interrupt();
        steps.double_step();
        if (digits[i] != 0) {
            steps.add_step(digits[i]);
        }
    }
}

/// A value whose division is put off.
struct Fraction {
    Element numerator, denominator;

    [[nodiscard]] Element value() const;
    [[nodiscard]] Fraction inverse() const { return {denominator, numerator}; }
    [[nodiscard]] Fraction frobenius(std::size_t times) const;
    Fraction& operator*=(const Fraction& other);
};

/// Evaluates functions on a curve at one finite point, where none of them may have a zero or a
/// pole. That holds when they are built from a subgroup that does not contain the point.
class Miller {
public:
    struct Options {
        bool naf = true;
        bool boxall = false; ///< Algorithm 2 in place of Algorithm 1
        /// Leave out the verticals. The result is then right only up to a factor in the field of
        /// the x-coordinates.
        bool eliminate_denominators = false;
    };

    struct Result {
        Fraction value;
        Point multiple; ///< [n]P
    };

    Miller(const EllipticCurve& curve, Point at, Options options)
        : curve_(curve), at_(std::move(at)), options_(options) {}

    /// f_{n,P}, for any n.
    [[nodiscard]] Result function(const Integer& n, const Point& p) const;

    /// f_{n,P} at the points of several evaluators, which share one pass over the multiples of P.
    /// They have the same curve and options.
    static std::vector<Result> functions(const Integer& n, const Point& p,
                                         const std::vector<const Miller*>& evaluators);

    /// The function of the optimal ate pairing e_O (section 1.2), for a vector with
    /// sum(vector[i] p^i) = 0 mod r and Q in G2. The point of evaluation is over the prime field.
    [[nodiscard]] Fraction optimal_ate(const std::vector<Integer>& vector, const Point& q) const;

    /// The function of the optimal twisted pairing e_O' (section 1.2), for P in G1 and
    /// vector[0] + vector[1] p^e = 0 mod r.
    [[nodiscard]] Fraction optimal_twisted_ate(const std::vector<Integer>& vector, std::size_t e,
                                               const Point& p) const;

    /// The line of a chord, over the vertical through its sum.
    [[nodiscard]] Fraction line_over_vertical(const Chord& chord) const;

    [[nodiscard]] Element line(const Chord& chord) const;
    [[nodiscard]] Element vertical(const Point& point) const;

private:
    class Accumulator;
    struct Steps;

    /// f_{-n,P}, from f_{n,P}.
    [[nodiscard]] Result opposite(const Result& result) const;

    /// f_{n,P} for each n of a vector. An n that is q m + s, for another entry m and small q and
    /// s, needs no loop of its own.
    [[nodiscard]] std::vector<Result> each_function(const std::vector<Integer>& vector,
                                                    const Point& p) const;

    [[nodiscard]] Element one() const { return at_.x().field().one(); }

    const EllipticCurve& curve_;
    Point at_;
    Options options_;
};

} // namespace pairwarp::reference
