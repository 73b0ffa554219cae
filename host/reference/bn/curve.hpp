// The BN curves, whose optimal ate pairing takes the algorithms of this folder.
#pragma once

#include "reference/bn/fp2.hpp"
#include "reference/tower_curve.hpp"

namespace pairwarp::reference::bn {

class BnCurve final : public TowerCurve {
public:
    /// `engine` is a BN curve, and must outlive this.
    explicit BnCurve(const EngineCurve& engine);

    /// What each step of the optimal ate pairing costs under these choices: see costs.hpp.
    [[nodiscard]] std::map<std::string, Counts> step_costs(const Choices& chosen) const;

private:
    [[nodiscard]] Variants variants(const std::string& kind) const override;
    [[nodiscard]] Value compute(const Value& p, const Value& q, const std::string& kind,
                                const Choices& chosen) const override;

    [[nodiscard]] const Tower& tower(const Choices& chosen) const;

    Tower lazy_, eager_;
};

} // namespace pairwarp::reference::bn
