// Elliptic curves y^2 = x^3 + a x + b, in affine coordinates.
#pragma once

#include "reference/field.hpp"

#include <optional>
#include <utility>
#include <vector>

namespace pairwarp::reference {

class Point {
public:
    /// The point at infinity.
    Point() = default;
    Point(Element x, Element y) : coordinates_{std::move(x), std::move(y)} {}

    [[nodiscard]] bool is_infinity() const { return coordinates_.empty(); }

    /// These two throw std::out_of_range at infinity.
    [[nodiscard]] const Element& x() const { return coordinates_.at(0); }
    [[nodiscard]] const Element& y() const { return coordinates_.at(1); }

    /// Both coordinates to the power p^times.
    [[nodiscard]] Point frobenius(std::size_t times = 1) const;

    Point operator-() const { return is_infinity() ? Point() : Point(x(), -y()); }
    bool operator==(const Point& other) const = default;

private:
    std::vector<Element> coordinates_;
};

/// The line through two points, the tangent if they are equal, and their sum.
struct Chord {
    std::optional<Element> slope; ///< nothing if the line is vertical
    Point through;                ///< one of the two; infinity only if both are
    Point sum;
};

/// The group law. With a and b in a prime field, points may be over any extension of it.
class EllipticCurve {
public:
    EllipticCurve(Element a, Element b) : a_(std::move(a)), b_(std::move(b)) {}

    [[nodiscard]] const Element& a() const { return a_; }
    [[nodiscard]] const Element& b() const { return b_; }

    [[nodiscard]] bool contains(const Point& point) const;

    /// One of the points with this x, or nothing if there is none over the field of x.
    [[nodiscard]] std::optional<Point> lift_x(const Element& x) const;

    [[nodiscard]] Chord chord(const Point& p, const Point& q) const;
    [[nodiscard]] Point add(const Point& p, const Point& q) const { return chord(p, q).sum; }

    /// Any scalar, and any point of the curve.
    [[nodiscard]] Point multiply(const Integer& scalar, const Point& point) const;

    /// The sum of [scalars[i]] pi^i(point), where pi is the Frobenius map of a curve over Fp.
    [[nodiscard]] Point frobenius_sum(const std::vector<Integer>& scalars,
                                      const Point& point) const;

    /// The first points over `field` in a fixed order, or all that there are, up to their sign.
    [[nodiscard]] std::vector<Point> some_points(const Field& field, std::size_t count) const;

private:
    [[nodiscard]] Element right_side(const Element& x) const { return (x.square() + a_) * x + b_; }

    Element a_, b_;
};

} // namespace pairwarp::reference
