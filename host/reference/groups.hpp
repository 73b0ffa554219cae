// The three groups of a pairing on a curve over a prime field.
#pragma once

#include "reference/elliptic.hpp"
#include "reference/lattice.hpp"
#include "reference/lazy.hpp"

#include <memory>

namespace pairwarp::reference {

/// Limits that keep every step between two checks for an interrupt short.
inline constexpr std::size_t max_embedding_degree = 64;
inline constexpr std::size_t max_prime_bits = 8192;

/// The order of p modulo the prime r, or 0 if it is above max_embedding_degree.
std::size_t embedding_degree(const Integer& p, const Integer& r);

/// Whether a curve over a prime field has `order` points, a number in Hasse's interval. In a large
/// field this is a test on a few points, not a proof.
bool has_order(const EllipticCurve& curve, const Integer& order);

/// Whether the r-part of E(Fp^k) is E[r] and no more. Otherwise the Tate pairing is degenerate on
/// G1 x G2.
bool has_plain_torsion(const Integer& p, const Integer& trace, const Integer& r, std::size_t k);

/// G1 = E(Fp)[r], G2 = the points of E[r] on which the Frobenius map pi is [p], and GT = the r-th
/// roots of unity in Fp^k. G2 is on the curve itself, not on a twist.
class Groups {
public:
    /// The curve is over `prime` and has p + 1 - trace points, a multiple of the prime r, whose
    /// embedding degree is that of `extension`.
    Groups(std::shared_ptr<const Field> prime, std::shared_ptr<const Field> extension,
           EllipticCurve elliptic_curve, Integer frobenius_trace, Integer order);

    [[nodiscard]] const Field& fp() const { return *prime_; }
    [[nodiscard]] const Field& fpk() const { return *extension_; }

    /// The degree d of the twist that G2 comes from: gcd(k, #Aut(E)).
    [[nodiscard]] std::size_t twist_degree() const;

    /// Polynomials in pi that all vanish on a point of E(Fp^k) exactly if it is in G2. `vector`
    /// vanishes at p modulo r, and is tried before any lattice is reduced.
    [[nodiscard]] std::vector<Polynomial> g2_relations(const Polynomial& vector) const;

    /// Generators, the same on every run. That of G2 takes seconds in a large field.
    [[nodiscard]] Point find_g1() const;
    [[nodiscard]] Point find_g2() const;

    /// Whether a vector in powers of p^stride gives a pairing that is not degenerate (Vercauteren,
    /// "Optimal pairings", Theorem 4).
    [[nodiscard]] bool gives_pairing(const Polynomial& vector, std::size_t stride) const;

    /// The reduced lattice vector in powers of p^stride whose Miller loops are shortest together,
    /// among those that give a pairing.
    [[nodiscard]] Polynomial optimal_vector(std::size_t stride) const;

    /// A short polynomial whose value at p is n modulo r.
    [[nodiscard]] Polynomial decompose(const Integer& n) const;

    /// The one element of GT whose n-th power is `value`, which is in GT. r does not divide n.
    [[nodiscard]] Element root_in_gt(const Element& value, const Integer& n) const;

private:
    [[nodiscard]] const Lattice& lattice() const;

    std::shared_ptr<const Field> prime_, extension_;
    Lazy<Lattice> lattice_;

public:
    const EllipticCurve curve;
    const Integer p, trace, r;
    const std::size_t k;
};

} // namespace pairwarp::reference
