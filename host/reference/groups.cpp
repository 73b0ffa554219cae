#include "reference/groups.hpp"

#include "reference/exponentiation.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

namespace pairwarp::reference {
namespace {

/// The ring Z[pi], where pi^2 = trace pi - p. An element is its coefficients of 1 and pi.
struct FrobeniusRing {
    using Number = std::array<Integer, 2>;

    [[nodiscard]] Number times_pi(const Number& a) const {
        return {-p * a[1], a[0] + trace * a[1]};
    }

    [[nodiscard]] Number at_pi(const Polynomial& a) const {
        Number value;
        for (std::size_t i = a.size(); i-- > 0;) {
            value = times_pi(value);
            value[0] += a[i];
        }
        return value;
    }

    /// The index of the ideal that these generate. For one generator that is its norm, which is
    /// the number of points in its kernel.
    [[nodiscard]] Integer index(const std::vector<Polynomial>& generators) const {
        std::vector<Number> span;
        for (const Polynomial& generator : generators) {
            span.push_back(at_pi(generator));
            span.push_back(times_pi(span.back()));
        }
        Integer minors;
        for (const Number& a : span) {
            for (const Number& b : span) {
                minors = gcd(minors, a[0] * b[1] - a[1] * b[0]);
            }
        }
        return minors;
    }

    const Integer& p;
    const Integer& trace;
};

/// The first image that is not at infinity, of a few points over `field`.
template <class Projection>
Point first_image(const EllipticCurve& curve, const Field& field, Projection project) {
    for (const std::size_t count : {1, 64}) {
        for (const Point& point : curve.some_points(field, count)) {
            Point image = project(point);
            if (!image.is_infinity()) {
                return image;
            }
        }
    }
    throw std::invalid_argument("no point of order r was found: the trace may be wrong");
}

} // namespace

std::size_t embedding_degree(const Integer& p, const Integer& r) {
    for (std::size_t k = 1; k <= max_embedding_degree; ++k) {
        if (power_mod(p, k, r) == 1) {
            return k;
        }
    }
    return 0;
}

bool has_order(const EllipticCurve& curve, const Integer& order) {
    const Field& field = curve.a().field();
    const Integer& p = field.characteristic();
    if (p <= 229) {
        Integer count = 1;
        for (const Point& point : curve.some_points(field, p.get_ui())) {
            count += point.y().is_zero() ? 1 : 2;
        }
        return count == order;
    }
    // Above that, the orders of points on the curve and on its quadratic twist leave only one
    // choice (Mestre's theorem).
    Element c = field.one();
    while (c.sqrt()) {
        c = c + field.one();
    }
    const EllipticCurve twist(curve.a() * c.square(), curve.b() * c.pow(3));
    const auto kills = [&](const EllipticCurve& on, const Integer& n) {
        const auto points = on.some_points(field, bit_length(p) < 64 ? 32 : 2);
        return std::all_of(points.begin(), points.end(),
                           [&](const Point& point) { return on.multiply(n, point).is_infinity(); });
    };
    return kills(curve, order) && kills(twist, 2 * (p + 1) - order);
}

bool has_plain_torsion(const Integer& p, const Integer& trace, const Integer& r, std::size_t k) {
    const FrobeniusRing ring{p, trace};
    return (p + 1 - trace) * ring.index({cyclotomic(k)}) % power(r, 3) != 0;
}

Groups::Groups(std::shared_ptr<const Field> prime, std::shared_ptr<const Field> extension,
               EllipticCurve elliptic_curve, Integer frobenius_trace, Integer order)
    : prime_(std::move(prime)), extension_(std::move(extension)), curve(std::move(elliptic_curve)),
      p(prime_->characteristic()), trace(std::move(frobenius_trace)), r(std::move(order)),
      k(extension_->degree()) {}

std::size_t Groups::twist_degree() const {
    if (curve.a().is_zero()) {
        return std::gcd(k, std::size_t{6});
    }
    return std::gcd(k, curve.b().is_zero() ? std::size_t{4} : std::size_t{2});
}

std::vector<Polynomial> Groups::g2_relations(const Polynomial& vector) const {
    // G2 is the kernel of the ideal (r, pi - p), of index r. Every relation here lies in that
    // ideal, so if theirs has the same index, it is the same. The whole lattice generates it.
    const FrobeniusRing ring{p, trace};
    std::vector<Polynomial> relations{cyclotomic(k), vector};
    if (ring.index(relations) == r) {
        return relations;
    }
    relations.pop_back();
    for (const Polynomial& row : lattice().basis()) {
        if (ring.index({relations.front(), row}) == r) {
            return {relations.front(), row};
        }
        if (ring.index(relations) != r) {
            relations.push_back(row);
        }
    }
    return relations;
}

Point Groups::find_g1() const {
    return first_image(curve, fp(), [&](const Point& point) {
        return curve.multiply((p + 1 - trace) / r, point);
    });
}

Point Groups::find_g2() const {
    // Map into the kernel of Phi_k(pi), whose r-part is G2.
    const Integer cofactor = FrobeniusRing{p, trace}.index({cyclotomic(k)}) / r;
    return first_image(curve, fpk(), [&](const Point& point) {
        return curve.multiply(cofactor, curve.frobenius_sum(inverse_cyclotomic(k), point));
    });
}

bool Groups::gives_pairing(const Polynomial& vector, std::size_t stride) const {
    const Integer q = power(p, stride);
    const std::size_t degree = k / stride;
    const Integer left = evaluate(vector, q) / r * degree * power(q, degree - 1);
    const Integer right = (power(q, degree) - 1) / r * evaluate(derivative(vector), q);
    return mod(left - right, r) != 0;
}

Polynomial Groups::optimal_vector(std::size_t stride) const {
    // A weight brings out vectors such as (6u + 2, 1, -1, 1), which are not the shortest but need
    // one loop only.
    const std::size_t dimension = cyclotomic(k / stride).size() - 1;
    std::vector<Polynomial> candidates;
    for (const Integer& weight : {Integer(1), power(2, bit_length(r) / dimension)}) {
        const Lattice reduced(power(p, stride), r, dimension, weight);
        candidates.insert(candidates.end(), reduced.basis().begin(), reduced.basis().end());
    }
    const auto cost = [](const Polynomial& vector) {
        std::size_t bits = 0;
        for (const Integer& entry : vector) {
            bits += bit_length(entry);
        }
        return bits;
    };

    std::erase_if(candidates, [&](const Polynomial& row) { return !gives_pairing(row, stride); });
    // Some row is left: the condition is linear, and (r, 0, ..., 0) meets it.
    return *std::min_element(candidates.begin(), candidates.end(),
                             [&](const auto& a, const auto& b) { return cost(a) < cost(b); });
}

Polynomial Groups::decompose(const Integer& n) const {
    return lattice().decompose(n % r);
}

const Lattice& Groups::lattice() const {
    return lattice_.get([&] { return Lattice(p, r, cyclotomic(k).size() - 1); });
}

Element Groups::root_in_gt(const Element& value, const Integer& n) const {
    return n == 1 ? value : avanzi_mihailescu(value, decompose(power_mod(n, -1, r)));
}

} // namespace pairwarp::reference
