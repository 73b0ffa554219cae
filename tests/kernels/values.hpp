// Inputs that find the bugs which uniform ones miss. They are the same in every run.
#pragma once

#include "kernels/rig.hpp"
#include "stages/msm/randomizers.hpp"

namespace pairwarp::test {

class Values {
public:
    explicit Values(const EngineCurve& c);

    /// Each of these is an edge itself, or has one as its Montgomery form in some size of limb.
    std::vector<Integer> extremes;   ///< 0, 1, p - 1, and the two nearest to p / 2
    std::vector<Integer> boundaries; ///< 2^k, 2^k - 1 and p - 2^k, where some limb starts at k

    /// Below `limit`, and uniform.
    std::size_t index(std::size_t limit);

    /// Below 2^bits, with long runs of ones and zeros.
    Integer runs(std::size_t bits);

    /// Each coefficient in the tower is an extreme, a boundary, or long runs in some form.
    Element element(const Field& field);
    Elements elements(const Field& field, std::size_t count);
    Elements units(const Field& field, std::size_t count);

    /// A cyclotomic A + B w + C w^2 in which B0, the coefficient of w, is zero but B1 is not.
    Element degenerate_cyclotomic_value();

    /// A point of the whole curve, whose x is from element().
    Point curve_point(const ReferenceGroup& in);

    /// A point of order r.
    Point subgroup_point(const ReferenceGroup& in);

    /// For each prime below 2^20 in the cofactor, a point of that order and one of a power of it.
    /// Then a point whose order divides the rest of the cofactor.
    PointList torsion_points(const ReferenceGroup& in);

private:
    Integer coefficient();

    /// A point other than infinity that `part`, a divisor of the curve's order, kills.
    Point point_killed_by(const ReferenceGroup& in, const Integer& part);

    const EngineCurve& c_;
    gmp_randclass random_{gmp_randinit_default};
    std::vector<Integer> forms_; ///< 1, and 1 / R for each size of limb
};

/// coefficient * w^power.
Element monomial(const EngineCurve& c, const Element& coefficient, std::size_t power);

/// The secret scalars of one seed, from hashlib's digests.
class KnownRandomizers {
public:
    KnownRandomizers(const EngineCurve& c, std::uint32_t security_bits);

    [[nodiscard]] std::size_t count() const { return hashes_.size(); }
    [[nodiscard]] Integer scalar(std::size_t row) const;
    [[nodiscard]] Randomizers randomizers() const;

private:
    const EngineCurve& c_;
    std::uint32_t security_bits_;
    std::vector<Record> hashes_;
};

} // namespace pairwarp::test
