#include "reference/elliptic.hpp"

#include "reference/interrupt.hpp"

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
    if (scalar < 0) {
        return multiply(-scalar, -point);
    }
    Point result;
    for (const int digit : naf_digits(scalar)) {
        poll_interrupt();
        result = add(result, result);
        if (digit != 0) {
            result = add(result, digit > 0 ? point : -point);
        }
    }
    return result;
}

} // namespace pairwarp::reference
