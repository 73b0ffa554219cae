#include "reference/miller.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace pairwarp::reference {
namespace {

bool is_one(const Element& a) {
    return a[0] == 1 && std::all_of(a.coefficients().begin() + 1, a.coefficients().end(),
                                    [](const Integer& c) { return c == 0; });
}

/// product *= factor, at no cost if either is one.
void multiply(Element& product, const Element& factor) {
    if (!is_one(factor)) {
        product = is_one(product) ? factor : product * factor;
    }
}

void square(Element& a) {
    if (!is_one(a)) {
        a = a.square();
    }
}

/// The chord of the two opposite points.
Chord mirrored(const Chord& chord) {
    return {chord.slope ? std::optional(-*chord.slope) : std::nullopt, -chord.through, -chord.sum};
}

} // namespace

Element Fraction::value() const {
    return is_one(denominator) ? numerator : numerator / denominator;
}

Fraction Fraction::frobenius(std::size_t times) const {
    return {numerator.frobenius(times),
            is_one(denominator) ? denominator : denominator.frobenius(times)};
}

Fraction& Fraction::operator*=(const Fraction& other) {
    multiply(numerator, other.numerator);
    multiply(denominator, other.denominator);
    return *this;
}

/// The function's part of Algorithms 1 and 2. With R = [n]P, the fraction is f_{n,P}, or
/// 1 / f_{-n,P} while `negated_` is set. Each step of Algorithm 2 goes from one form to the other,
/// and so needs no vertical: f_{n+m,P} = 1 / (f_{-n,P} f_{-m,P} l_{-nP,-mP}).
class Miller::Accumulator {
public:
    /// Starts in the form from which this many steps end in f_{n,P}.
    Accumulator(const Miller& miller, const Point& p, std::size_t steps)
        : miller_(miller), p_(p), negated_(miller.options_.boxall && steps % 2 == 1),
          value_{negated_ ? miller.vertical(p) : miller.one(), miller.one()} {}

    /// Takes in the chord from R to R (digit 0), to P (1) or to -P (-1).
    void step(const Chord& chord, int digit) {
        if (digit == 0) {
            square(value_.numerator);
            square(value_.denominator);
        }
        if (negated_) {
            multiply(value_.denominator, line(mirrored(chord), -digit));
        } else {
            multiply(value_.numerator, line(chord, digit));
        }
        if (miller_.options_.boxall) {
            negated_ = !negated_;
        } else {
            multiply(value_.denominator, miller_.vertical(chord.sum));
        }
    }

    [[nodiscard]] const Fraction& value() const { return value_; }

private:
    /// The chord's line; for the digit -1, times f_{-1,P} = 1 / v_P.
    Element line(const Chord& chord, int digit) {
        return digit < 0 && !miller_.options_.eliminate_denominators ? line_over_p(chord)
                                                                     : miller_.line(chord);
    }

    /// Equation (2): a line through -P over v_P, with no product.
    Element line_over_p(const Chord& chord) {
        if (!chord.slope) {
            return miller_.one();
        }
        if (!slope_from_minus_p_) {
            slope_from_minus_p_ = (miller_.at_.y() + p_.y()) / (miller_.at_.x() - p_.x());
        }
        return *slope_from_minus_p_ - *chord.slope;
    }

    const Miller& miller_;
    const Point& p_;
    bool negated_;
    Fraction value_;
    std::optional<Element> slope_from_minus_p_;
};

struct Miller::Steps {
    void double_step() { step(multiple, 0); }
    void add_step(int digit) { step(digit > 0 ? p : -p, digit); }

    void step(const Point& addend, int digit) {
        Chord chord = curve.chord(multiple, addend);
        for (Accumulator& accumulator : accumulators) {
            accumulator.step(chord, digit);
        }
        multiple = std::move(chord.sum);
    }

    const EllipticCurve& curve;
    const Point& p;
    Point multiple;
    std::vector<Accumulator> accumulators;
};

Miller::Result Miller::function(const Integer& n, const Point& p) const {
    return functions(n, p, {this}).front();
}

std::vector<Miller::Result> Miller::functions(const Integer& n, const Point& p,
                                              const std::vector<const Miller*>& evaluators) {
    const Miller& first = *evaluators.front();
    std::vector<Result> results(evaluators.size(), {{first.one(), first.one()}, Point()});
    if (n == 0 || p.is_infinity()) {
        return results;
    }
    const Digits digits = first.options_.naf ? naf_digits(abs(n)) : binary_digits(abs(n));
    const auto zeros = static_cast<std::size_t>(std::count(digits.begin(), digits.end(), 0));
    Steps steps{first.curve_, p, p, {}};
    for (const Miller* evaluator : evaluators) {
        steps.accumulators.emplace_back(*evaluator, p, 2 * (digits.size() - 1) - zeros);
    }
    miller_loop(digits, steps);
    for (std::size_t i = 0; i < results.size(); ++i) {
        results[i] = {steps.accumulators[i].value(), steps.multiple};
        if (n < 0) {
            results[i] = evaluators[i]->opposite(results[i]);
        }
    }
    return results;
}

Miller::Result Miller::opposite(const Result& result) const {
    // f_{-n,P} = 1 / (f_{n,P} v_{[n]P})
    Fraction value = result.value.inverse();
    multiply(value.denominator, vertical(result.multiple));
    return {std::move(value), -result.multiple};
}

std::vector<Miller::Result> Miller::each_function(const std::vector<Integer>& vector,
                                                  const Point& p) const {
    constexpr int small = 256;
    std::map<Integer, Result> known; // by |n|
    const auto derive = [&](const Integer& n) -> Result {
        for (const auto& [m, of_m] : known) {
            const Integer q = m < small ? Integer(0) : Integer((n + m / 2) / m);
            if (q != 0 && q < small && abs(n - q * m) < small) {
                // f_{qm,P} = f_{m,P}^q f_{q,[m]P}, then equation (1).
                auto [value, multiple] = function(q, of_m.multiple);
                const auto [of_rest, rest] = function(n - q * m, p);
                const Chord chord = curve_.chord(multiple, rest);
                value *= {of_m.value.numerator.pow(q), of_m.value.denominator.pow(q)};
                value *= of_rest;
                value *= line_over_vertical(chord);
                return {value, chord.sum};
            }
        }
        return function(n, p);
    };
    std::set<Integer> ascending;
    for (const Integer& n : vector) {
        ascending.emplace(abs(n));
    }
    for (const Integer& n : ascending) {
        known.emplace(n, derive(n));
    }
    std::vector<Result> results;
    results.reserve(vector.size());
    for (const Integer& n : vector) {
        results.push_back(n < 0 ? opposite(known.at(-n)) : known.at(n));
    }
    return results;
}

Fraction Miller::optimal_ate(const std::vector<Integer>& vector, const Point& q) const {
    const std::vector<Result> parts = each_function(vector, q);
    Fraction product{one(), one()};
    Point sum;
    for (std::size_t i = vector.size(); i-- > 0;) {
        if (vector[i] == 0) {
            continue;
        }
        const auto& [f, multiple] = parts[i];
        product *= f.frobenius(i);
        const Chord chord = curve_.chord(sum, multiple.frobenius(i));
        if (!sum.is_infinity()) {
            product *= line_over_vertical(chord);
        }
        sum = chord.sum;
    }
    return product;
}

Fraction Miller::optimal_twisted_ate(const std::vector<Integer>& vector, std::size_t e,
                                     const Point& p) const {
    const std::vector<Result> parts = each_function(vector, p);
    auto [product, multiple] = parts.at(0);
    product *= parts.at(1).value.frobenius(e);
    multiply(product.numerator, vertical(multiple));
    return product;
}

Fraction Miller::line_over_vertical(const Chord& chord) const {
    return {line(chord), vertical(chord.sum)};
}

Element Miller::line(const Chord& chord) const {
    if (!chord.slope) {
        return vertical(chord.through);
    }
    return at_.y() - chord.through.y() - *chord.slope * (at_.x() - chord.through.x());
}

Element Miller::vertical(const Point& point) const {
    return point.is_infinity() || options_.eliminate_denominators ? one() : at_.x() - point.x();
}

} // namespace pairwarp::reference
