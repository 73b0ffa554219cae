#include "reference/engine_curve.hpp"

#include "reference/miller.hpp"

#include <map>
#include <mutex>
#include <stdexcept>

namespace pairwarp::reference {
namespace {

Integer trace_of(Family family, const Integer& u) {
    return family == Family::bn ? Integer(6 * u * u + 1) : Integer(u + 1);
}

Integer order_of(Family family, const Integer& u) {
    if (family == Family::bn) {
        return (((36 * u + 36) * u + 18) * u + 6) * u + 1;
    }
    return power(u, 4) - u * u + 1;
}

Integer cofactor_of(Family family, const Integer& u) {
    return family == Family::bn ? Integer(1) : Integer((u - 1) * (u - 1) / 3);
}

/// The order of the sextic twist over Fp2 that r divides (Hess, Smart and Vercauteren, "The eta
/// pairing revisited", Proposition 2).
Integer twist_order(const Integer& p, const Integer& trace, const Integer& r) {
    const Integer t2 = trace * trace - 2 * p;
    const Integer f = sqrt((4 * p * p - t2 * t2) / 3);
    const Integer order = p * p + 1 - (t2 + 3 * f) / 2;
    return order % r == 0 ? order : Integer(order + 3 * f);
}

std::vector<Integer> ate_vector_of(Family family, const Integer& u) {
    if (family == Family::bn) {
        return {6 * u + 2, 1, -1, 1};
    }
    return {u, -1};
}

/// The minimal polynomial of w over Fp: w^6 = xi0 + xi1 i, so (w^6 - xi0)^2 = beta xi1^2.
std::vector<Integer> minimal_polynomial(const EngineDeclaration& declaration) {
    const auto [xi0, xi1] = declaration.xi;
    std::vector<Integer> modulus(13);
    modulus[12] = 1;
    modulus[6] = -2 * xi0;
    modulus[0] = xi0 * xi0 - declaration.beta * xi1 * xi1;
    return modulus;
}

} // namespace

EngineCurve::EngineCurve(const EngineDeclaration& declaration)
    : name(declaration.name), family(declaration.family), twist_type(declaration.twist),
      u(declaration.u), p(order_of(family, u) * cofactor_of(family, u) + trace_of(family, u) - 1),
      r(order_of(family, u)), trace(trace_of(family, u)), h1(cofactor_of(family, u)),
      h2(twist_order(p, trace, r) / r), ate_vector(ate_vector_of(family, u)),
      fast_power(family == Family::bn ? Integer(2 * u * (6 * u * u + 3 * u + 1)) : Integer(3)),
      beta(declaration.beta), fp(p), fp2(fp, {-beta, 0, 1}),
      xi(fp2.element({declaration.xi[0], declaration.xi[1]})),
      fp12(fp, minimal_polynomial(declaration)), curve(fp.zero(), fp.constant(declaration.b)),
      twist(fp2.zero(), twist_type == Twist::d ? curve.b() / xi : curve.b() * xi),
      g1(fp.constant(Integer(declaration.g1[0])), fp.constant(Integer(declaration.g1[1]))),
      g2(fp2.element({Integer(declaration.g2[0]), Integer(declaration.g2[1])}),
         fp2.element({Integer(declaration.g2[2]), Integer(declaration.g2[3])})) {}

Element EngineCurve::from_tower(const std::vector<Element>& coefficients) const {
    // i = (w^6 - xi0) / xi1
    const Integer scale = power_mod(xi[1], -1, p);
    std::vector<Integer> flat(12);
    for (std::size_t j = 0; j < 6; ++j) {
        flat[j + 6] = coefficients.at(j)[1] * scale;
        flat[j] = coefficients.at(j)[0] - flat[j + 6] * xi[0];
    }
    return fp12.element(std::move(flat));
}

std::vector<Element> EngineCurve::to_tower(const Element& value) const {
    const Element flat = fp12.zero() + value;
    std::vector<Element> coefficients;
    coefficients.reserve(6);
    for (std::size_t j = 0; j < 6; ++j) {
        coefficients.push_back(fp2.element({flat[j] + flat[j + 6] * xi[0], flat[j + 6] * xi[1]}));
    }
    return coefficients;
}

Point EngineCurve::untwist(const Point& point) const {
    if (point.is_infinity()) {
        return point;
    }
    const Element o = fp2.zero();
    if (twist_type == Twist::d) { // (x w^2, y w^3)
        return {from_tower({o, o, point.x(), o, o, o}), from_tower({o, o, o, point.y(), o, o})};
    }
    // (x / w^2, y / w^3) = (x w^4, y w^3) / xi
    return {from_tower({o, o, o, o, point.x() / xi, o}),
            from_tower({o, o, o, point.y() / xi, o, o})};
}

Point EngineCurve::retwist(const Point& point) const {
    if (point.is_infinity()) {
        return point;
    }
    const std::vector<Element> x = to_tower(point.x());
    const std::vector<Element> y = to_tower(point.y());
    return twist_type == Twist::d ? Point(x[2], y[3]) : Point(x[4] * xi, y[3] * xi);
}

Element EngineCurve::miller_loop(const Point& in_g1, const Point& in_g2) const {
    if (in_g1.is_infinity() || in_g2.is_infinity()) {
        return fp12.one();
    }
    return Miller(curve, in_g1, {}).optimal_ate(ate_vector, untwist(in_g2)).value();
}

Element EngineCurve::final_exponentiation(const Element& value) const {
    // p^12 - 1 = (p^6 - 1)(p^2 + 1)(p^4 - p^2 + 1)
    const Element unitary = value.frobenius(6) / value;
    return (unitary.frobenius(2) * unitary).pow((power(p, 4) - p * p + 1) / r);
}

const EngineCurve& engine_curve(const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, EngineCurve> curves;
    for (const EngineDeclaration& declaration : engine_declarations()) {
        if (declaration.name == name) {
            const Uncounted setting_up;
            const std::lock_guard lock(mutex);
            return curves.try_emplace(name, declaration).first->second;
        }
    }
    throw std::invalid_argument("no BN or BLS12 curve is named '" + name + "'");
}

} // namespace pairwarp::reference
