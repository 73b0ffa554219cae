// From uniform bytes to the subgroups, on inputs that no hash could be steered to.
#include "kernels/values.hpp"
#include "support/catch.hpp"

#include <fstream>
#include <sstream>

namespace pairwarp::test {
namespace {

/// RFC 9380's map for one group, step by step as its text has it. The constants are those of the
/// curve's declaration; the RFC's vectors vouch for them.
class PlainMap {
public:
    PlainMap(const EngineCurve& c, const ReferenceGroup& in)
        : c_(c), in_(in), constants_(read_constants(in)), z_(constants_.at("z").at(0)),
          isogenous_(constants_.at("a").at(0), constants_.at("b").at(0)) {}

    /// Section 3, from the two field elements on.
    [[nodiscard]] Point hash(const Element& u0, const Element& u1) const {
        const Integer& u = c_.u;
        const Integer effective_cofactor =
            in_.group == Group::g1 ? Integer(1 - u) : Integer(3 * (u * u - 1) * c_.h2);
        return in_.curve.multiply(effective_cofactor, in_.curve.add(map(u0), map(u1)));
    }

    /// Sections 6.6.2 and 6.6.3.
    [[nodiscard]] Point map(const Element& u) const {
        const Element &a = isogenous_.a(), &b = isogenous_.b(), z_uu = z_ * u.square();
        const Element t = inverse_or_zero(z_uu.square() + z_uu);
        const Element x1 = t.is_zero() ? b / (z_ * a) : -b / a * (in_.field.one() + t);
        const Element x = isogenous_.lift_x(x1) ? x1 : z_uu * x1;
        const Element root = isogenous_.lift_x(x).value_or(Point()).y();
        const Element y = sign(root) == sign(u) ? root : -root;
        if (value("x_denominator", x).is_zero()) {
            return {};
        }
        return {value("x_numerator", x) / value("x_denominator", x),
                y * value("y_numerator", x) / value("y_denominator", x)};
    }

    /// The u, if any, for which Z^2 u^4 + Z u^2 is zero, apart from zero itself.
    [[nodiscard]] std::optional<Element> pole() const { return (-z_.inverse()).sqrt(); }

    /// The inputs, up to sign, whose x1 is that of a point in the kernel of G1's 11-isogeny.
    [[nodiscard]] Elements kernel_inputs(Values& values) const {
        Point generator;
        while (generator.is_infinity()) {
            generator = isogenous_.multiply(
                c_.h1 * c_.r / 11, isogenous_.lift_x(values.element(c_.fp)).value_or(Point()));
        }
        const Element one = c_.fp.one();
        Elements inputs;
        for (int k = 1; k <= 5; ++k) {
            // s = Z u^2 solves s^2 + s = -B / (A x + B).
            const Element x = isogenous_.multiply(k, generator).x();
            const Element t = -isogenous_.b() / (isogenous_.a() * x + isogenous_.b());
            if (const std::optional<Element> root = (one + c_.fp.constant(4) * t).sqrt()) {
                for (const Element& twice_s : {*root - one, -*root - one}) {
                    if (const std::optional<Element> u = (twice_s / (z_ + z_)).sqrt()) {
                        inputs.push_back(*u);
                    }
                }
            }
        }
        return inputs;
    }

private:
    static std::map<std::string, Elements> read_constants(const ReferenceGroup& in) {
        const std::string section = "[hash to g" + std::to_string(degree(in.group)) + "]";
        std::ifstream file(DECLARATIONS "/bls12-381.ini");
        std::string line;
        while (std::getline(file, line) && line != section) {
        }
        std::map<std::string, Elements> constants;
        std::string key;
        std::vector<Integer> parts;
        while (std::getline(file, line) && !line.empty()) {
            std::istringstream words(line);
            for (std::string word; words >> word;) {
                if (std::isalpha(word[0]) != 0) {
                    key = word;
                } else if (word != "=") {
                    parts.emplace_back(word);
                }
                if (parts.size() == in.field.degree()) {
                    constants[key].push_back(in.field.element(std::exchange(parts, {})));
                }
            }
        }
        return constants;
    }

    static bool sign(const Element& a) {
        return reference::bit(a[0] != 0 ? a[0] : a.coefficients().back(), 0);
    }

    [[nodiscard]] Element value(const std::string& polynomial, const Element& x) const {
        Element total = in_.field.zero();
        Element power = in_.field.one();
        for (const Element& coefficient : constants_.at(polynomial)) {
            total = total + coefficient * power;
            power *= x;
        }
        return total;
    }

    const EngineCurve& c_;
    const ReferenceGroup& in_;
    std::map<std::string, Elements> constants_;
    Element z_;
    EllipticCurve isogenous_;
};

} // namespace

TEST_CASE("the map to the curve is right on its exceptional inputs") {
    const Layout layout = GENERATE(from_range(one_lane_layouts()));
    Rig rig("bls12-381", layout);
    const EngineCurve& c = rig.c;
    const ReferenceGroup in(c, GENERATE(Group::g1, Group::g2));
    CAPTURE(layout.name, in.group);
    Values values(c);
    const PlainMap plain(c, in);

    const Element zero = in.field.zero();
    const Element any = values.units(in.field, 1)[0];
    // In pairs: so the two points are also equal, and opposite.
    Elements u{zero, zero, zero, any, any, any, any, -any, in.field.one(), -in.field.constant(2)};
    if (in.group == Group::g1) {
        const Element pole = plain.pole().value_or(zero);
        const Elements lost = plain.kernel_inputs(values);
        REQUIRE_FALSE(pole.is_zero());
        REQUIRE_FALSE(lost.empty());
        u.insert(u.end(), {pole, any, any, -pole});
        for (const Element& input : lost) {
            REQUIRE(plain.map(input).is_infinity());
            u.insert(u.end(), {input, any, -input, input});
        }
    } else {
        u.insert(u.end(), {c.fp2.element({0, 1}), c.fp2.element({0, 2})});
    }
    for (const Element& more : values.elements(in.field, 8)) {
        u.push_back(more);
    }

    // Every third coefficient comes as the largest 64 bytes that stand for it.
    Indices words;
    for (const Element& element : u) {
        for (Integer n : element.coefficients()) {
            if (words.size() % 48 == 0) {
                n += ((Integer(1) << 512) - 1 - n) / c.p * c.p;
            }
            for (int shift = 480; shift >= 0; shift -= 32) {
                words.push_back(static_cast<std::uint32_t>(Integer(n >> shift).get_ui()));
            }
        }
    }
    const Array points = map_to_curve(rig.work, in.group, rig.work.upload(words), u.size() / 2);
    check_rows("hash", rig.download_affine(in, clear_cofactors(rig.work, in.group, points)),
               [&](std::size_t i) { return plain.hash(u[2 * i], u[2 * i + 1]); });
    check_rows("with its cofactor", rig.download_projective(in, points), [&](std::size_t i) {
        return in.curve.add(plain.map(u[2 * i]), plain.map(u[2 * i + 1]));
    });
}

TEST_CASE("the SvdW map takes its exceptional inputs to the curve", "[trap]") {
    // With u = 0 or 4u^2 = 1, the first candidate is x = -1/2.
    Rig rig("bn254");
    const ReferenceGroup in(rig.c, Group::g1);
    const Integer& p = rig.c.p;
    const Integer x = p / 2;
    const Integer y = reference::power_mod(x * x * x + 3, (p + 1) / 4, p);
    const Point middle{in.field.constant(x), in.field.constant(y)};
    REQUIRE((y * y - x * x * x - 3) % p == 0);

    const std::vector<Integer> u{0, p, p / 2, p / 2, p / 2 + 1, p / 2 + 1 + 5 * p};
    Indices words;
    for (const Integer& n : u) {
        for (int shift = 352; shift >= 0; shift -= 32) {
            words.push_back(static_cast<std::uint32_t>(Integer(n >> shift).get_ui()));
        }
    }
    const Array points = map_to_curve(rig.work, in.group, rig.work.upload(words), u.size() / 2);
    check_rows("map", rig.download_projective(in, points), [&](std::size_t i) {
        return in.curve.multiply(u[2 * i] % 2 == y % 2 ? 2 : -2, middle);
    });
}

} // namespace pairwarp::test
