// Tests many points for their subgroup at once. docs/security.md has the argument.
//
// For each secret bit, the points whose randomizers have it are summed. Each such sum hides a point
// outside the subgroup with a chance of at most a half, whatever the cofactor.
#pragma once

#include "stages/msm/buckets.hpp"

#include <map>

namespace pairwarp {

/// On a GPU, two points of the group and then a non-member, in the "affine" encoding.
Encoded subgroup_canaries(const Workspace& work, Group group);

/// The positions of the affine points that lie outside the subgroup, by a test of each. The
/// subgroup_canaries() follow them.
Indices find_non_members(Workspace& work, Group group, const Array& points);

class SubgroupSums {
public:
    SubgroupSums(Workspace& work, Randomizers& randomizers)
        : work_(work), randomizers_(randomizers) {}

    /// Whether they cost less than a test of each of `count` points.
    [[nodiscard]] bool pay_for(Group group, std::size_t count) const;

    /// Fetches the randomizers, which waits for the device. So call it before any long launch.
    void prepare(std::size_t count);

    struct Test {
        Array bit_sums; ///< see BucketPlan

        /// Waits for the device. False is certain, and true is wrong once in 2^security_bits.
        std::function<bool()> passes;
    };

    /// Queues the test of `count` affine points of the curve, which subgroup_canaries() follow.
    /// Point i takes randomizer i.
    Test start(Group group, const Array& points, std::uint32_t count);

private:
    const BucketPlan& plan_for(std::uint32_t count);

    Workspace& work_;
    Randomizers& randomizers_;
    std::map<std::uint32_t, BucketPlan> plans_; ///< columns of one length share one
};

} // namespace pairwarp
