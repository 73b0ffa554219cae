// Sums of multiples of points of G1, by public scalars of full size.
#pragma once

#include "pipelines/points.hpp"

namespace pairwarp {

/// Any number of sums, each of any number of terms. All of them share every launch.
class Combinations {
public:
    /// A bound on the Fp elements that a term keeps on the device, its share of a table included.
    static constexpr std::size_t elements_per_term = 128;

    /// Starts a sum, at infinity.
    void begin_sum() { sizes_.push_back(0); }

    /// Adds [scalar] points[point] to the last sum. The scalar is big-endian and as wide as the
    /// curve's order, and its bytes must outlive this object.
    void add(Bytes scalar, std::uint32_t point);

    /// From affine points to affine sums.
    [[nodiscard]] Array evaluate(Workspace& work, const Array& points) const;

private:
    struct Multiple {
        Bytes scalar; ///< with no leading zero byte, and not empty
        std::uint32_t point;
    };

    std::vector<Multiple> terms_;
    Indices sizes_; ///< sum i is the next sizes_[i] terms
};

} // namespace pairwarp
