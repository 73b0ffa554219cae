// Multi-scalar multiplication with public scalars, for lists of any lengths.
#pragma once

#include "stages/msm/msm.hpp"
#include "stages/msm/split_scalars.hpp"

namespace pairwarp {

/// A bound on the Fp elements that an addend keeps on the device.
inline std::size_t elements_per_public_addend(const Curve& curve, Group group = Group::g1) {
    return 5 * curve.order.size() * degree(group);
}

/// A view of each of the scalars that a kernel wrote.
inline PublicScalars each_scalar(const Curve& curve, Bytes scalars) {
    PublicScalars each;
    for (; !scalars.empty(); scalars = scalars.subspan(curve.order.size())) {
        each.push_back(scalars.first(curve.order.size()));
    }
    return each;
}

/// How the scalars' signed digits are summed.
struct MsmPlan {
    bool has_buckets;    ///< one for each digit; or else each point has a table of its multiples
    std::uint32_t width; ///< of a digit, from 2 to 16 bits

    auto operator<=>(const MsmPlan&) const = default;
};

/// Each list's affine sum, from affine points of the subgroup. A list takes the plan that costs
/// least for its length, unless one is given. A GPU must also get one of the CPU's sums by each.
Array msm(Workspace& work, Group group, const Array& points, const MsmLists& lists,
          PublicScalars scalars, std::optional<MsmPlan> plan = {});

} // namespace pairwarp
