// Arithmetic in Fr: sums of public scalars, each multiplied by a randomizer.
//
// Kernels leave scalars big-endian, as wide as the order r, and in [1, r].
#pragma once

#include "stages/byte_rows.hpp"
#include "stages/msm/randomizers.hpp"

namespace pairwarp {

struct RandomizedScalar {
    Bytes scalar;             ///< big-endian, and no wider than the curve's order; or a vector
    std::uint32_t randomizer; ///< its number
};

/// Sum i is of the next sizes[i] products, of which there must be some. A GPU must also get one of
/// the CPU's.
Encoded scalar_sums(Workspace& work, std::vector<RandomizedScalar> products, Indices sizes,
                    const Randomizers& randomizers);

// The steps of that, for vectors of `width` scalars. They have no canaries.

Buffer randomize(Workspace& work, std::span<const RandomizedScalar> products, std::uint32_t width,
                 const Randomizers& randomizers);

Buffer sum_vectors(Workspace& work, Buffer vectors, std::uint32_t width, Indices sizes);

/// Throws DeviceError for one that no kernel wrote.
Encoded download_scalars(Workspace& work, const Buffer& scalars, std::size_t count);

} // namespace pairwarp
