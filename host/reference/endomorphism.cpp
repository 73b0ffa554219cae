#include "reference/endomorphism.hpp"

#include "reference/require.hpp"

namespace pairwarp::reference {
namespace {

/// a(x / z) z^degree.
Element homogeneous(const Polynomial& a, const Element& x, const Element& z) {
    Element value = x.field().constant(a.back());
    Element scale = z;
    for (std::size_t i = a.size() - 1; i-- > 0; scale *= z) {
        value = value * x + x.field().constant(a[i]) * scale;
    }
    return value;
}

Element value_at(const Polynomial& a, const Element& x) {
    Element value = x.field().zero();
    for (std::size_t i = a.size(); i-- > 0;) {
        value = value * x + x.field().constant(a[i]);
    }
    return value;
}

/// h_0 to h_count, where the endomorphism that multiplies the invariant differential by alpha maps
/// x to (x + sum(h_i / x^i)) / alpha^2. The recurrence is Elkies's, as in Bostan, Morain, Salvy and
/// Schost, "Fast algorithms for computing isogenies between elliptic curves".
std::vector<Element> expansion(const EllipticCurve& curve, const Element& alpha,
                               std::size_t count) {
    const Field& field = alpha.field();
    const auto n = [&](std::size_t value) { return field.constant(value); };
    std::vector<Element> h{field.zero(), curve.a() * (field.one() - alpha.pow(4)) / n(5),
                           curve.b() * (field.one() - alpha.pow(6)) / n(7)};
    for (std::size_t k = 3; k <= count; ++k) {
        Element sum = field.zero();
        for (std::size_t i = 1; i + 1 < k; ++i) {
            sum = sum + h[i] * h[k - 1 - i];
        }
        h.push_back((n(3) * sum / n(k - 2) - n(2 * k - 3) * curve.a() * h[k - 2] -
                     n(2 * k - 6) * curve.b() * h[k - 3]) /
                    n(2 * k + 3));
    }
    return h;
}

/// The rational map of this degree that starts as expansion() does. It is an endomorphism if the
/// curve has one that acts as alpha on the differential.
Endomorphism::Map rational_map(const EllipticCurve& curve, const Element& alpha,
                               std::size_t degree) {
    const Polynomials ring(alpha.field().characteristic());
    const std::size_t terms = 2 * (degree - 1);
    const std::vector<Element> h = expansion(curve, alpha, terms);
    Polynomial tail(terms); // X^terms sum(h_i / X^i)
    for (std::size_t i = 1; i <= terms; ++i) {
        tail[terms - i] = h[i][0];
    }
    Polynomial shift(terms + 1);
    shift.back() = 1;
    Endomorphism::Map map;
    map.denominator = ring.monic(ring.euclid(ring.reduce(tail), shift, degree - 1).factor);

    // The numerator is the polynomial part of the series times the denominator.
    tail.resize(terms + 2);
    tail.back() = 1;
    map.numerator = ring.multiply(
        {alpha.pow(-2)[0]}, ring.divide(ring.multiply(tail, map.denominator), shift).quotient);
    // dx / y is multiplied by alpha.
    map.y_numerator =
        ring.multiply({alpha.inverse()[0]},
                      ring.subtract_product(
                          ring.multiply(ring.reduce(derivative(map.numerator)), map.denominator),
                          map.numerator, ring.reduce(derivative(map.denominator))));
    return map;
}

} // namespace

void CharacteristicEquation::check() const {
    require(a * a < 4 * b, "X^2 + a X + b has real roots, so it is not the equation of an "
                           "endomorphism: a^2 must be below 4 b");
    require(b <= max_degree,
            "the endomorphism's degree b must be at most " + std::to_string(max_degree));
}

Endomorphism::Endomorphism(const Groups& groups, const Point& g1, CharacteristicEquation equation,
                           Integer eigenvalue)
    : groups_(groups), equation_(std::move(equation)), eigenvalue_(std::move(eigenvalue)) {
    equation_.check();
    const auto& [a, b] = equation_;
    require(equation_.at(eigenvalue_) % groups.r == 0,
            "the eigenvalue is not a root of X^2 + a X + b modulo r");
    require(b * equation_.at(eigenvalue_) / groups.r % groups.r != 0,
            "r divides b c, so the endomorphism's pairing is degenerate");
    require(groups.p > 4 * b + 7, "p is too small for an endomorphism of this degree");

    const Field& fp = groups.fp();
    const EllipticCurve& curve = groups.curve;
    const Polynomials ring(groups.p);
    const Polynomial cubic{curve.b()[0], curve.a()[0], 0, 1};
    const Point image = curve.multiply(eigenvalue_, g1);
    const std::optional<Element> root = fp.constant(a * a - 4 * b).sqrt();
    for (const int sign : {1, -1}) {
        if (!root) {
            break;
        }
        map_ = rational_map(curve, (fp.constant(sign) * *root - fp.constant(a)) / fp.constant(2),
                            b.get_ui());
        // A map of the curve to itself: cubic y_numerator^2 = cubic(n / d) d^4.
        const auto& [n, d, y] = map_;
        const Polynomial dd = ring.multiply(d, d);
        Polynomial rest = ring.multiply(cubic, ring.multiply(y, y));
        rest = ring.subtract_product(rest, ring.multiply(n, n), ring.multiply(n, d));
        rest = ring.subtract_product(rest, ring.multiply({cubic[1]}, dd), ring.multiply(n, d));
        rest = ring.subtract_product(rest, ring.multiply({cubic[0]}, dd), dd);
        if (rest.empty() && (*this)(g1) == image) {
            order_two_ = ring.gcd(d, cubic);
            pairs_ = ring.gcd(d, ring.reduce(derivative(d)));
            return;
        }
    }
    throw std::invalid_argument("the curve has no endomorphism with this equation and eigenvalue");
}

Point Endomorphism::operator()(const Point& point) const {
    if (point.is_infinity()) {
        return point;
    }
    const Element denominator = value_at(map_.denominator, point.x());
    if (denominator.is_zero()) {
        return {};
    }
    const Element scale = denominator.inverse();
    return {value_at(map_.numerator, point.x()) * scale,
            point.y() * value_at(map_.y_numerator, point.x()) * scale.square()};
}

Fraction Endomorphism::correction(const Point& p, const Point& q) const {
    // The kernel's points may lie in an extension, so work with their polynomials. Let y = m x + c
    // be the line through P and -Q; it also passes through Q - P. Then
    //     corr_{P,K}(Q) = (x_Q - x_K)(x_K - x_P) / (y_K - m x_K - c),
    // and for K and -K together the denominator is (x_K - x_P)(x_K - x_Q)(x_K - x_{Q-P}), up to
    // sign.
    const Chord chord = groups_.curve.chord(p, -q);
    const Element m = chord.slope.value_or(groups_.fpk().zero()); // P and Q are independent
    const Element c = p.y() - m * p.x();
    return {value_at(order_two_, q.x()) * value_at(pairs_, q.x()),
            homogeneous(order_two_, -c, m) * value_at(pairs_, chord.sum.x())};
}

Element Endomorphism::pairing_function(const Point& p, const Point& q,
                                       Miller::Options options) const {
    const EllipticCurve& curve = groups_.curve;
    const auto& [a, b] = equation_;
    const Point dual_q = -curve.add(curve.multiply(a, q), (*this)(q));
    const Miller at_bq(curve, curve.multiply(b, q), options);
    const Miller at_dual_q(curve, dual_q, options);

    const auto loops = Miller::functions(eigenvalue_, p, {&at_bq, &at_dual_q}); // lines 1 to 10
    const Point& lambda_p = loops[0].multiple;
    const Element f = loops[0].value.value();
    const Element g = loops[1].value.value();

    // Lines 11 to 13, with one power by lambda for both. The paper prints the inverse of C, with
    // which the map is not bilinear.
    Fraction result = correction(lambda_p, dual_q);
    result.numerator *=
        (f * correction(p, dual_q).inverse().value()).pow(eigenvalue_) * f.pow(a) * g.pow(b);

    const auto [f_a, a_lambda_p] = at_bq.function(a, lambda_p); // lines 14 and 15
    const auto [f_b, b_p] = at_bq.function(b, p);
    result *= f_a;
    result *= f_b;
    result *= at_bq.line_over_vertical(curve.chord((*this)(lambda_p), a_lambda_p));
    result.numerator *= at_bq.vertical(b_p);
    return result.value();
}

} // namespace pairwarp::reference
