// A pairing-friendly curve over a prime field, with the pairings of Enge and Milan and of Ionica
// and Joux.
#pragma once

#include "reference/curve.hpp"
#include "reference/endomorphism.hpp"
#include "reference/final_exponentiation.hpp"

#include <memory>
#include <optional>

namespace pairwarp::reference {

/// y^2 = x^3 + a x + b over Fp, with p + 1 - trace points. What is left empty is found.
struct CurveDescription {
    std::string name;
    Integer p, r, trace, a, b;
    Polynomial modulus; ///< of Fp^k
    Polynomial ate_vector, twisted_vector;
    Value g1, g2;
    std::optional<PolynomialFamily> family;
    std::optional<CharacteristicEquation> equation; ///< of an endomorphism
    Integer eigenvalue;                             ///< of that endomorphism, on G1
    bool generic_prime = false;                     ///< as for estimate_security
    int security_label = 0;
};

/// An element of Fp^k is the list of its k coefficients, and a point is [x, y] or nothing.
class OrdinaryCurve : public Curve {
public:
    /// Checks the description, and throws std::invalid_argument with what is wrong.
    explicit OrdinaryCurve(const CurveDescription& description);

    [[nodiscard]] std::string name() const override { return name_; }
    [[nodiscard]] Security security() const override { return security_; }
    [[nodiscard]] std::map<std::string, Value> parameters() const override;
    [[nodiscard]] std::vector<std::string> kinds() const override;
    [[nodiscard]] Value g1_mul(const Integer& scalar, const Value& point) const override;
    [[nodiscard]] Value g2_mul(const Integer& scalar, const Value& point) const override;
    [[nodiscard]] Value g1() const override;
    [[nodiscard]] Value g2() const override;
    [[nodiscard]] Value gt_mul(const Value& a, const Value& b) const override;
    [[nodiscard]] Value gt_pow(const Value& a, const Integer& exponent) const override;

    /// f_{n,P}(Q) exactly, for P in G1 and Q in G2. It takes the choices "expansion" and "variant".
    [[nodiscard]] Value miller_function(const Integer& n, const Value& p, const Value& q,
                                        const Choices& chosen) const;

    /// A pairing before its final exponentiation. `validate` = false skips the subgroup checks.
    [[nodiscard]] Value unreduced_pairing(const Value& p, const Value& q, const std::string& kind,
                                          const Choices& chosen, bool validate) const;

    /// It takes the choice "final_exponentiation".
    [[nodiscard]] Value final_exponentiation(const Value& value, const Choices& chosen) const;

protected:
    /// For fields that exist already. It trusts the description, and reads no generators from it.
    OrdinaryCurve(const CurveDescription& description, std::unique_ptr<const Groups> groups);

    [[nodiscard]] Variants variants(const std::string& kind) const override;
    [[nodiscard]] Value compute(const Value& p, const Value& q, const std::string& kind,
                                const Choices& chosen) const override;
    [[nodiscard]] std::string why_not(const std::string& word) const override;

    /// Points of the curve over Fp and Fp^k, checked without counting.
    [[nodiscard]] Point read_g1(const Value& point, bool validate = true) const;
    [[nodiscard]] Point read_g2(const Value& point, bool validate = true) const;

    // The shapes of G2 and GT, which a curve with a tower changes. No point is at infinity.
    [[nodiscard]] virtual Point decode_g2(const Value& point) const;
    [[nodiscard]] virtual Value encode_g2(const Point& point) const;
    [[nodiscard]] virtual Element read_gt(const Value& value) const;
    [[nodiscard]] virtual Value write_gt(const Element& value) const;

private:
    [[nodiscard]] Variants loop_variants() const;
    [[nodiscard]] Polynomial vector_or_optimal(const Polynomial& given, std::size_t stride,
                                               const std::string& what) const;
    [[nodiscard]] Element unreduced(const Point& p, const Point& q, const std::string& kind,
                                    const Choices& chosen) const;
    [[nodiscard]] const Point& generator1() const;

    std::string name_;
    std::unique_ptr<const Groups> groups_;
    Security security_;
    FinalExponentiation final_;
    std::size_t twist_stride_; ///< e = k / d
    Polynomial ate_vector_, twisted_vector_;
    std::vector<Polynomial> g2_relations_;
    std::vector<std::string> kinds_;
    Lazy<Point> g1_, g2_;
    std::optional<Endomorphism> endomorphism_;
};

} // namespace pairwarp::reference
