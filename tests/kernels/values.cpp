#include "kernels/values.hpp"

#include <set>

namespace pairwarp::test {

Values::Values(const EngineCurve& c) : c_(c), forms_{1} {
    const Integer& p = c.p;
    const std::size_t bits = reference::bit_length(p);
    std::set<Integer> ends;
    std::set<Integer> starts;
    for (const std::size_t limb_bits : {27, 28, 32, 52, 64}) {
        // Narrow limbs have room for a factor of 80 p and its sign, and R has one of them more.
        const std::size_t radix_bits = limb_bits < 32 ? round_up(bits + 8, limb_bits) + limb_bits
                                                      : round_up(bits + 2, limb_bits);
        const Integer form = reference::power_mod(2, -Integer(radix_bits), p);
        forms_.push_back(form);
        for (const Integer& factor : {Integer(1), form}) {
            for (const Integer& n : std::vector<Integer>{0, 1, p - 1, p / 2, p / 2 + 1}) {
                ends.insert(n * factor % p);
            }
            for (std::size_t k = 1; k < bits; ++k) {
                if (k % limb_bits == 0 || k == bits - 1) {
                    const Integer power = Integer(1) << k;
                    starts.insert(
                        {power * factor % p, (power - 1) * factor % p, (p - power) * factor % p});
                }
            }
        }
    }
    extremes.assign(ends.begin(), ends.end());
    boundaries.assign(starts.begin(), starts.end());
}

std::size_t Values::index(std::size_t limit) {
    return Integer(random_.get_z_range(limit)).get_ui();
}

Integer Values::runs(std::size_t bits) {
    Integer n = 0;
    for (std::size_t place = 0; place < bits; place += 1 + index(1 + index(128))) {
        n = (Integer(1) << place) - n; // flips the bits below `place`, give or take one
    }
    return index(2) == 0 ? n : Integer((Integer(1) << bits) - 1 - n);
}

Integer Values::coefficient() {
    const std::size_t kind = index(4);
    if (kind < 2) {
        const std::vector<Integer>& edges = kind == 0 ? extremes : boundaries;
        return edges[index(edges.size())];
    }
    const Integer n = runs(reference::bit_length(c_.p));
    return n * forms_[index(forms_.size())];
}

Element Values::element(const Field& field) {
    if (&field == &c_.fp12) {
        return c_.from_tower(elements(c_.fp2, 6));
    }
    std::vector<Integer> coefficients(field.degree());
    for (Integer& n : coefficients) {
        n = coefficient();
    }
    return field.element(std::move(coefficients));
}

Elements Values::elements(const Field& field, std::size_t count) {
    Elements all;
    while (all.size() < count) {
        all.push_back(element(field));
    }
    return all;
}

Elements Values::units(const Field& field, std::size_t count) {
    Elements all = elements(field, count);
    std::ranges::replace(all, field.zero(), field.one());
    return all;
}

Point Values::curve_point(const ReferenceGroup& in) {
    while (true) {
        if (const std::optional<Point> point = in.curve.lift_x(element(in.field))) {
            return *point;
        }
    }
}

Point Values::subgroup_point(const ReferenceGroup& in) {
    return in.curve.multiply(random_.get_z_bits(32) + 2, in.generator);
}

Point Values::point_killed_by(const ReferenceGroup& in, const Integer& part) {
    Point point;
    while (point.is_infinity()) {
        point = in.curve.multiply(in.cofactor * c_.r / part, curve_point(in));
    }
    return point;
}

PointList Values::torsion_points(const ReferenceGroup& in) {
    PointList points;
    Integer rest = in.cofactor;
    for (unsigned long prime = 2; prime < 1 << 20 && rest > 1; ++prime) {
        if (mpz_divisible_ui_p(rest.get_mpz_t(), prime) == 0) {
            continue;
        }
        const std::size_t exponent =
            mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), Integer(prime).get_mpz_t());
        Point point = point_killed_by(in, reference::power(prime, exponent));
        points.push_back(point);
        while (!in.curve.multiply(prime, point).is_infinity()) {
            point = in.curve.multiply(prime, point);
        }
        points.push_back(point);
    }
    if (rest > 1) {
        points.push_back(point_killed_by(in, rest));
    }
    return points;
}

namespace {

std::uint32_t word_of(const std::string& hex, std::size_t i) {
    return static_cast<std::uint32_t>(std::stoul(hex.substr(8 * i, 8), nullptr, 16));
}

} // namespace

// Granger and Scott's relations come to 2 B1 = 3 C0^2 + xi C1^2, xi B1^3 = C0^3 + 3 xi C0
// C1^2 and A C = B^2 - conj C. With C1 = t C0, the second needs 1 + 3 xi t^2 = xi k^3 for some k.
Element Values::degenerate_cyclotomic_value() {
    const EngineCurve& c = c_;
    const Element two = c.fp2.constant(2);
    const Element three = c.fp2.constant(3);
    while (true) {
        const Element k = units(c.fp2, 1)[0];
        const Element t_squared = (c.xi * k.pow(3) - c.fp2.one()) / (three * c.xi);
        if (const std::optional<Element> t = t_squared.sqrt()) {
            const Element c0 = two * k / (three + c.xi * t_squared);
            const Element b = monomial(c, k * c0, 3);
            const Element upper = monomial(c, c0, 0) + monomial(c, *t * c0, 3);
            const Element w = monomial(c, c.fp2.one(), 1);
            return (b * b - upper.frobenius(6)) / upper + (b + upper * w) * w;
        }
    }
}

Element monomial(const EngineCurve& c, const Element& coefficient, std::size_t power) {
    Elements tower(6, c.fp2.zero());
    tower[power] = coefficient;
    return c.from_tower(tower);
}

KnownRandomizers::KnownRandomizers(const EngineCurve& c, std::uint32_t security_bits)
    : c_(c), security_bits_(security_bits), hashes_(read_records(HASHLIB_ANSWERS, "/randomizers")) {
}

Integer KnownRandomizers::scalar(std::size_t row) const {
    Integer a = 1;
    Integer b = 0;
    for (std::uint32_t bit = 0; bit < security_bits_; bit += 2) {
        const std::uint32_t digit = word_of(hashes_.at(row).at("out"), bit / 32) >> bit % 32;
        a = 2 * a + digit % 2;
        b = 2 * b + digit / 2 % 2;
    }
    return a + b * eigenvalue(c_);
}

Randomizers KnownRandomizers::randomizers() const {
    randomizer_seed seed{};
    for (std::size_t i = 0; i < 8; ++i) {
        seed.words[i] = word_of(hashes_[0].at("seed"), i);
    }
    return {count(), seed, security_bits_};
}

} // namespace pairwarp::test
