#include "reference/family.hpp"

#include "reference/interrupt.hpp"
#include "reference/require.hpp"

#include <algorithm>

namespace pairwarp::reference {
namespace {

using Rationals = std::vector<mpq_class>;

Rationals rationals(const RationalPolynomial& a, const std::string& name) {
    require(a.numerator.size() > 1 && a.numerator.back() != 0 && a.denominator != 0,
            "the family's " + name + " must have a degree of 1 or more, and no leading zero");
    Rationals result;
    for (const Integer& coefficient : a.numerator) {
        result.emplace_back(mpq_class(coefficient) / a.denominator);
    }
    return result;
}

/// outer(inner(x)).
Rationals compose(const Polynomial& outer, const Rationals& inner) {
    Rationals result{mpq_class(outer.back())};
    for (std::size_t n = outer.size() - 1; n-- > 0;) {
        Rationals next(result.size() + inner.size() - 1);
        for (std::size_t i = 0; i < result.size(); ++i) {
            poll_interrupt();
            for (std::size_t j = 0; j < inner.size(); ++j) {
                next[i + j] += result[i] * inner[j];
            }
        }
        next[0] += outer[n];
        result = std::move(next);
    }
    return result;
}

/// Replaces `a` by its quotient, and returns the remainder.
Rationals divide_out(Rationals& a, const Rationals& divisor) {
    Rationals remainder = std::move(a);
    a.assign(remainder.size() + 1 - std::min(remainder.size() + 1, divisor.size()), 0);
    for (std::size_t i = a.size(); i-- > 0; remainder.pop_back()) {
        poll_interrupt();
        a[i] = remainder.back() / divisor.back();
        for (std::size_t j = 0; j < divisor.size(); ++j) {
            remainder[i + j] -= a[i] * divisor[j];
        }
    }
    return remainder;
}

} // namespace

FamilyExponent::FamilyExponent(const PolynomialFamily& family, const Integer& p, const Integer& r,
                               std::size_t k)
    : x(family.x), scale(1) {
    const Rationals p_of_x = rationals(family.p, "p(x)");
    const Rationals r_of_x = rationals(family.r, "r(x)");
    require(evaluate(family.p.numerator, x) == p * family.p.denominator,
            "the family's p(x) is not p");
    const Integer r_numerator = evaluate(family.r.numerator, x);
    cofactor = r_numerator / (r * family.r.denominator);
    require(cofactor != 0 && cofactor * r * family.r.denominator == r_numerator,
            "the family's r(x) is not a multiple of r");

    Rationals rest = compose(cyclotomic(k), p_of_x);
    for (const mpq_class& coefficient : divide_out(rest, r_of_x)) {
        require(coefficient == 0, "the family's r(x) does not divide Phi_k(p(x))");
    }
    std::vector<Rationals> fractions;
    while (!rest.empty()) {
        fractions.push_back(divide_out(rest, p_of_x));
        for (const mpq_class& coefficient : fractions.back()) {
            scale = lcm(scale, coefficient.get_den());
        }
    }
    require(scale % r != 0, "r divides a denominator of the family");
    for (const Rationals& digit : fractions) {
        digits.emplace_back();
        for (const mpq_class& coefficient : digit) {
            digits.back().emplace_back(coefficient * scale);
        }
    }
}

} // namespace pairwarp::reference
