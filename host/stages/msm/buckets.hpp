// Bucket sums, after Pippenger. For each secret bit, we want the sum of the points whose
// randomizers have it. Points that agree on a window of bits are summed first, in one bucket. The
// buckets are then sorted into those of half the width, and so on down to single bits.
#pragma once

#include "stages/msm/msm.hpp"

namespace pairwarp {

/// The plan depends on the indices and the randomizers alone, so it serves any points.
class BucketPlan {
public:
    /// `words` holds the `bits` secret bits of one randomizer after another.
    BucketPlan(const MsmLists& lists, const Indices& words, std::uint32_t bits);

    /// For each list, a projective sum for each bit, and then one for the forced bit.
    [[nodiscard]] Array bit_sums(Workspace& work, Group group, const Array& points) const;

private:
    /// Lists, of the points or of the last level's sums.
    struct Level {
        Indices members;
        Indices sizes;
    };

    std::vector<Level> levels_;
};

/// Each list's multi-scalar sum, from its sums by bit.
Array weigh_bit_sums(Workspace& work, Group group, const Array& bit_sums, std::uint32_t bits);

} // namespace pairwarp
