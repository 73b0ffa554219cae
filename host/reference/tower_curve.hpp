// The BN and BLS12 curves as a Curve.
#pragma once

#include "reference/engine_curve.hpp"
#include "reference/ordinary_curve.hpp"

namespace pairwarp::reference {

/// G2 is given on the twist, over Fp2. An element of Fp2 is [c0, c1], and one of Fp12 is six of
/// those, for w^0 to w^5.
class TowerCurve : public OrdinaryCurve {
public:
    /// `engine` must outlive it.
    explicit TowerCurve(const EngineCurve& engine);

    [[nodiscard]] std::map<std::string, Value> parameters() const override;
    [[nodiscard]] Value g1() const override;
    [[nodiscard]] Value g2() const override;

protected:
    [[nodiscard]] const EngineCurve& engine() const { return engine_; }

    [[nodiscard]] Point decode_g2(const Value& point) const override;
    [[nodiscard]] Value encode_g2(const Point& point) const override;
    [[nodiscard]] Element read_gt(const Value& value) const override;
    [[nodiscard]] Value write_gt(const Element& value) const override;

private:
    const EngineCurve& engine_;
};

} // namespace pairwarp::reference
