// Arithmetic in Fr: sums of public scalars, each multiplied by a secret one.
#pragma once

#include "stages/byte_rows.hpp"
#include "stages/msm/randomizers.hpp"

namespace pairwarp {

struct RandomizedScalar {
    Bytes scalar;             ///< big-endian, and no wider than the curve's order
    std::uint32_t randomizer; ///< its number
};

/// Sum i is of the next sizes[i] products, of which there must be some. The sums are big-endian, as
/// wide as the order r, and lie in [1, r]. A GPU must also get one of the CPU's.
Encoded scalar_sums(Workspace& work, std::vector<RandomizedScalar> products, Indices sizes,
                    const Randomizers& randomizers);

} // namespace pairwarp
