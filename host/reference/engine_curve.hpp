// The BN and BLS12 curves of the engine, in their towers. The kernels' tests use this as their
// oracle, so it takes the plain way everywhere.
#pragma once

#include "reference/elliptic.hpp"

#include <array>
#include <string>
#include <vector>

namespace pairwarp::reference {

enum class Family { bn, bls12 };
enum class Twist { d, m };

/// What defines a curve; everything else is derived.
struct EngineDeclaration {
    const char* name;
    Family family;
    const char* u;
    int b;
    int beta;              ///< Fp2 = Fp[i] / (i^2 - beta)
    std::array<int, 2> xi; ///< Fp12 = Fp2[w] / (w^6 - xi)
    Twist twist;
    std::array<const char*, 2> g1; ///< x, y
    std::array<const char*, 4> g2; ///< x0, x1, y0, y1
};

/// The engine's seven curves, then bn446-beta2 and bn638-beta2: two of them in another tower.
const std::vector<EngineDeclaration>& engine_declarations();

class EngineCurve {
public:
    explicit EngineCurve(const EngineDeclaration& declaration);

    /// The element of Fp12 with these six Fp2 coefficients of w^0 to w^5.
    [[nodiscard]] Element from_tower(const std::vector<Element>& coefficients) const;

    /// The inverse of from_tower.
    [[nodiscard]] std::vector<Element> to_tower(const Element& value) const;

    /// Maps a point of the twist to the curve over Fp12.
    [[nodiscard]] Point untwist(const Point& point) const;

    /// The inverse of untwist, for a point in its image.
    [[nodiscard]] Point retwist(const Point& point) const;

    /// The optimal ate pairing before its final exponentiation, for points of G1 and of G2, on the
    /// twist. It is one if either is at infinity.
    [[nodiscard]] Element miller_loop(const Point& in_g1, const Point& in_g2) const;

    /// The power by exactly (p^12 - 1) / r, of a value that is not zero.
    [[nodiscard]] Element final_exponentiation(const Element& value) const;

    /// The reduced optimal ate pairing, with no further power. The points are not checked.
    [[nodiscard]] Element pairing(const Point& in_g1, const Point& in_g2) const {
        return final_exponentiation(miller_loop(in_g1, in_g2));
    }

    const std::string name;
    const Family family;
    const Twist twist_type;
    const Integer u, p, r, trace;
    const Integer h1, h2;                  ///< the cofactors of G1 in E(Fp) and of G2 in E'(Fp2)
    const std::vector<Integer> ate_vector; ///< sum(ate_vector[i] p^i) = 0 mod r
    /// The usual fast final exponentiations return this power of the pairing: 3 on BLS12, and
    /// 2u(6u^2 + 3u + 1) on BN.
    const Integer fast_power;
    const Integer beta;
    const Field fp, fp2; ///< fp2.element({c0, c1}) is c0 + c1 i
    const Element xi;
    const Field fp12; ///< in powers of w over Fp: use from_tower and to_tower for coefficients
    const EllipticCurve curve, twist;
    const Point g1, g2;
};

/// The curve of this name, built on first use. Throws std::invalid_argument if there is none.
const EngineCurve& engine_curve(const std::string& name);

} // namespace pairwarp::reference
