#include "reference/elliptic.hpp"

#include "reference/interrupt.hpp"

#include <algorithm>

namespace pairwarp::reference {

Point Point::frobenius(std::size_t times) const {
    return is_infinity() ? Point() : Point(x().frobenius(times), y().frobenius(times));
}

bool EllipticCurve::contains(const Point& point) const {
    return point.is_infinity() || point.y().square() == right_side(point.x());
}

std::optional<Point> EllipticCurve::lift_x(const Element& x) const {
    const std::optional<Element> y = right_side(x).sqrt();
    return y ? std::optional(Point(x, *y)) : std::nullopt;
}

Chord EllipticCurve::chord(const Point& p, const Point& q) const {
    if (p.is_infinity() || q.is_infinity()) {
        const Point& other = p.is_infinity() ? q : p;
        return {std::nullopt, other, other};
    }
    Element rise = q.y() - p.y();
    Element run = q.x() - p.x();
    if (run.is_zero()) {
        run = p.y() + q.y();
        if (run.is_zero()) {
            return {std::nullopt, p, Point()};
        }
        const Element xx = p.x().square();
        rise = xx + xx + xx + a_;
    }
    Element slope = rise / run;
    Element x = slope.square() - p.x() - q.x();
    Element y = slope * (p.x() - x) - p.y();
    return {std::move(slope), p, Point(std::move(x), std::move(y))};
}

Point EllipticCurve::multiply(const Integer& scalar, const Point& point) const {
    return frobenius_sum({scalar}, point);
}

Point EllipticCurve::frobenius_sum(const std::vector<Integer>& scalars, const Point& point) const {
    // Double and add, with the doublings shared.
    std::vector<std::pair<Digits, Point>> terms;
    std::size_t length = 0;
    for (std::size_t i = 0; i < scalars.size(); ++i) {
        if (scalars[i] != 0) {
            terms.emplace_back(naf_digits(abs(scalars[i])),
                               (scalars[i] > 0 ? point : -point).frobenius(i));
            length = std::max(length, terms.back().first.size());
        }
    }
    Point sum;
    for (std::size_t left = length; left > 0; --left) {
        poll_interrupt();
        sum = add(sum, sum);
        for (const auto& [digits, term] : terms) {
            const int digit = left <= digits.size() ? digits[digits.size() - left] : 0;
            if (digit != 0) {
                sum = add(sum, digit > 0 ? term : -term);
            }
        }
    }
    return sum;
}

std::vector<Point> EllipticCurve::some_points(const Field& field, std::size_t count) const {
    // Start where every coefficient is 1: a sparse x may lie in a subfield.
    const Integer size = field.size();
    const Integer start = (size - 1) / (field.characteristic() - 1);
    std::vector<Point> points;
    for (Integer n = 0; n < size && points.size() < count; ++n) {
        if (const std::optional<Point> point = lift_x(field.nth_element(mod(start + n, size)))) {
            points.push_back(*point);
        }
    }
    return points;
}

} // namespace pairwarp::reference
