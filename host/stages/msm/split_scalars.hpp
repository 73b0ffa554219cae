// Public scalars, split by the endomorphism: k = k0 + k1 lambda modulo r, with signed halves of
// about half the length (Gallant, Lambert and Vanstone, Crypto 2001).
#pragma once

#include "device/curve.hpp"
#include "pairwarp/column.hpp"

namespace pairwarp {

/// Big-endian numbers, no wider than the curve's order. They may be larger.
using PublicScalars = std::vector<Bytes>;

/// Half 2i is the k0 of scalar i, and half 2i + 1 its k1.
class SplitScalars {
public:
    SplitScalars(const Curve& curve, const PublicScalars& scalars);

    /// Of the longest half's magnitude.
    [[nodiscard]] std::uint32_t bits() const { return bits_; }

    /// The digits of that width which spell any half.
    [[nodiscard]] std::uint32_t windows(std::uint32_t width) const { return bits_ / width + 1; }

    /// A half is the sum of digit(w) 2^(w width), and no digit's magnitude is over 2^(width - 1).
    /// This is Booth's recoding: a window's top bit counts negatively, and as one in the next.
    [[nodiscard]] std::int32_t digit(std::size_t half, std::uint32_t window,
                                     std::uint32_t width) const {
        const std::uint64_t* limbs = &doubled_[half * stride_ + window * width / 64];
        const std::uint32_t shift = window * width % 64;
        const std::uint64_t bits = limbs[0] >> shift | limbs[1] << 1 << (63 - shift);
        const auto field = static_cast<std::int32_t>(bits & ((2U << width) - 1));
        return (field + 1) / 2 - (field & (1 << width));
    }

private:
    std::size_t stride_;
    std::vector<std::uint64_t> doubled_; ///< twice each half, in two's complement with a limb more
    std::uint32_t bits_ = 0;
};

} // namespace pairwarp
