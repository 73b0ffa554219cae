// The points of y^2 + y = x^3 + x + b (p = 2) and y^2 = x^3 - x + b (p = 3) over F_q.
#pragma once

#include "reference/interrupt.hpp"
#include "reference/supersingular/field.hpp"

namespace pairwarp::reference::supersingular {

/// Both curves are y^2 + a3 y = x^3 - x + b, and so share their formulas.
template <unsigned P>
class Group {
    static constexpr int a3 = P == 2 ? 1 : 0;

public:
    struct Point {
        Fq<P> x, y;

        bool operator==(const Point&) const = default;
        Point operator-() const { return {x, -y + a3}; }
    };

    /// Nothing is the point at infinity.
    using AnyPoint = std::optional<Point>;

    explicit Group(int b) : b_(b) {}

    [[nodiscard]] bool contains(const Point& p) const {
        return p.y * (p.y + a3) == right_side(p.x);
    }

    /// One of the points with this x, if there is one. The degree of F_q is odd.
    [[nodiscard]] AnyPoint lift_x(const Fq<P>& x) const {
        // p = 2: the half-trace, the sum of c^(4^i) for 0 <= i <= (degree - 1) / 2.
        // p = 3: c^((q + 1) / 4) = c (c^6)^(1 + 9 + ... + 9^((degree - 3) / 2)).
        const Fq<P> c = right_side(x);
        Fq<P> term = P == 2 ? c.frobenius(2) : (c * c).frobenius();
        Point point{x, c};
        for (unsigned i = 0; i < x.field->degree() / 2; ++i, term = term.frobenius(2)) {
            point.y = P == 2 ? point.y + term : point.y * term;
        }
        return contains(point) ? AnyPoint(point) : std::nullopt;
    }

    /// The slope of the line through p and q, which is not vertical: the tangent if they are equal.
    static Fq<P> slope(const Point& p, const Point& q) {
        if (p != q) {
            return (q.y - p.y) * (q.x - p.x).inverse();
        }
        return P == 2 ? p.x.frobenius() + 1 : p.y.inverse();
    }

    /// p + q, given the slope of their line.
    static Point add(const Point& p, const Point& q, const Fq<P>& slope) {
        const Fq<P> x = slope * slope - p.x - q.x;
        return -Point{x, p.y + slope * (x - p.x)};
    }

    static AnyPoint add(const AnyPoint& p, const AnyPoint& q) {
        if (!p || !q) {
            return p ? p : q;
        }
        return *p == -*q ? std::nullopt : AnyPoint(add(*p, *q, slope(*p, *q)));
    }

    /// Doubling (p = 2) or tripling (p = 3), with no product.
    [[nodiscard]] Point times_p(const Point& p) const {
        const Fq<P> x = p.x.frobenius(2);
        const Fq<P> y = p.y.frobenius(2);
        return P == 2 ? Point{x + 1, y + x} : Point{x + -b_, -y};
    }

    /// Horner's rule in base p with a signed sliding window, for a scalar >= 0.
    [[nodiscard]] AnyPoint multiply(Integer scalar, const AnyPoint& p) const {
        constexpr long window = P == 2 ? 16 : 27;
        std::vector<long> digits;
        for (; scalar != 0; scalar = (scalar - digits.back()) / P) {
            const long centred = mod(scalar + window / 2, window).get_si() - window / 2;
            digits.push_back(centred % long{P} == 0 ? 0 : centred);
        }
        std::vector<AnyPoint> small{std::nullopt};
        while (small.size() <= window / 2) {
            small.push_back(add(small.back(), p));
        }

        AnyPoint sum;
        for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
            poll_interrupt();
            const AnyPoint& term = small.at(std::abs(*digit));
            sum = add(sum ? AnyPoint(times_p(*sum)) : sum, term && *digit < 0 ? -*term : term);
        }
        return sum;
    }

private:
    [[nodiscard]] Fq<P> right_side(const Fq<P>& x) const { return x * x * x - x + b_; }

    int b_;
};

} // namespace pairwarp::reference::supersingular
