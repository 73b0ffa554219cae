#include "reference/miller.hpp"

#include <algorithm>

namespace pairwarp::reference {
namespace {

bool is_one(const Element& a) {
    return a == a.field().one();
}

/// product *= factor, at no cost if either is one.
void multiply(Element& product, const Element& factor) {
    if (!is_one(factor)) {
        product = is_one(product) ? factor : product * factor;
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

Fraction& Fraction::operator*=(const Fraction& other) {
    multiply(numerator, other.numerator);
    multiply(denominator, other.denominator);
    return *this;
}

/// The steps of Algorithms 1 and 2. With R = [n]P, the fraction is f_{n,P}, or 1 / f_{-n,P} while
/// `negated_` is set. Each step of Algorithm 2 goes from one form to the other, and so needs no
/// vertical: f_{n+m,P} = 1 / (f_{-n,P} f_{-m,P} l_{-nP,-mP}).
class Miller::Steps {
public:
    Steps(const Miller& miller, const Point& p, const Digits& digits)
        : miller_(miller), p_(p), state_{{miller.one(), miller.one()}, p} {
        if (miller.options_.boxall) {
            const auto additions = std::count_if(digits.begin() + 1, digits.end(),
                                                 [](int digit) { return digit != 0; });
            negated_ = (digits.size() - 1 + static_cast<std::size_t>(additions)) % 2 == 1;
        }
        if (negated_) {
            state_.value.numerator = miller.vertical(p);
        }
    }

    void double_step() {
        for (Element* part : {&state_.value.numerator, &state_.value.denominator}) {
            if (!is_one(*part)) {
                *part = part->square();
            }
        }
        advance(miller_.curve_.chord(state_.multiple, state_.multiple), false);
    }

    void add_step(int digit) {
        advance(miller_.curve_.chord(state_.multiple, digit > 0 ? p_ : -p_),
                negated_ ? digit > 0 : digit < 0);
    }

    [[nodiscard]] const Result& result() const { return state_; }

private:
    /// Takes in a chord's line, and f_{-1,P} = 1 / v_P with it if that line passes through -P.
    void advance(const Chord& chord, bool through_minus_p) {
        const auto line = [&](const Chord& of) {
            return through_minus_p && !miller_.options_.eliminate_denominators ? line_over_p(of)
                                                                               : miller_.line(of);
        };
        if (negated_) {
            multiply(state_.value.denominator, line(mirrored(chord)));
        } else {
            multiply(state_.value.numerator, line(chord));
        }
        if (miller_.options_.boxall) {
            negated_ = !negated_;
        } else {
            multiply(state_.value.denominator, miller_.vertical(chord.sum));
        }
        state_.multiple = chord.sum;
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
    Result state_;
    bool negated_ = false;
    std::optional<Element> slope_from_minus_p_;
};

Miller::Result Miller::function(const Integer& n, const Point& p) const {
    if (n == 0 || p.is_infinity()) {
        return {{one(), one()}, Point()};
    }
    if (n < 0) { // f_{n,P} = 1 / (f_{-n,P} v_{[n]P})
        Result opposite = function(-n, p);
        multiply(opposite.value.numerator, vertical(opposite.multiple));
        return {{opposite.value.denominator, opposite.value.numerator}, -opposite.multiple};
    }
    const Digits digits = options_.naf ? naf_digits(n) : binary_digits(n);
    Steps steps(*this, p, digits);
    miller_loop(digits, steps);
    return steps.result();
}

Fraction Miller::optimal_ate(const std::vector<Integer>& vector, const Point& q) const {
    Fraction product{one(), one()};
    Point sum;
    for (std::size_t i = vector.size(); i-- > 0;) {
        if (vector[i] == 0) {
            continue;
        }
        const auto [f, multiple] = function(vector[i], q);
        product *= {f.numerator.frobenius(i), f.denominator.frobenius(i)};
        const Chord chord = curve_.chord(sum, multiple.frobenius(i));
        if (!sum.is_infinity()) {
            product *= line_over_vertical(chord);
        }
        sum = chord.sum;
    }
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
