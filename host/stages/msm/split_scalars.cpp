#include "stages/msm/split_scalars.hpp"

#include "device/segments.hpp"

#include <algorithm>
#include <bit>

namespace pairwarp {
namespace {

using Limbs = std::span<const std::uint64_t>;

/// sum += a b, modulo the sum's own length.
void add_product(std::span<std::uint64_t> sum, Limbs a, Limbs b) {
    __extension__ using Wide = unsigned __int128;
    for (std::size_t i = 0; i < std::min(a.size(), sum.size()); ++i) {
        Wide column = 0;
        for (std::size_t j = 0; i + j < sum.size(); ++j) {
            column += (j < b.size() ? Wide{a[i]} * b[j] : 0) + sum[i + j];
            sum[i + j] = static_cast<std::uint64_t>(column);
            column >>= 64;
        }
    }
}

} // namespace

// (k0, k1) is (k, 0) less the nearest point of the lattice. Any point would keep k modulo r.
SplitScalars::SplitScalars(const Curve& curve, const PublicScalars& scalars)
    : stride_(curve.lattice[0].minus_a.size() + 1), doubled_(2 * scalars.size() * stride_) {
    const std::size_t length = stride_ - 1;
    std::vector<std::uint64_t> k(divide_up(curve.order.size(), 8));
    std::vector<std::uint64_t> coordinate(k.size() + 1 + length);
    std::vector<std::uint64_t> seen(length); // the bits that differ from their half's sign
    for (std::size_t i = 0; i < scalars.size(); ++i) {
        std::ranges::fill(k, 0);
        std::reverse_copy(scalars[i].begin(), scalars[i].end(),
                          reinterpret_cast<std::uint8_t*>(k.data()));
        const std::span k0(&doubled_[2 * i * stride_], length);
        const std::span k1(&doubled_[(2 * i + 1) * stride_], length);
        std::copy_n(k.begin(), length, k0.begin());
        for (const LatticeVector& vector : curve.lattice) {
            std::ranges::fill(coordinate, 0);
            coordinate[k.size()] = std::uint64_t{1} << 63; // a half, to round
            add_product(coordinate, vector.reciprocal, k);
            add_product(k0, Limbs(coordinate).last(length), vector.minus_a);
            add_product(k1, Limbs(coordinate).last(length), vector.minus_b);
        }
        for (const std::span half : {k0, k1}) {
            const std::uint64_t sign = 0 - (half.back() >> 63);
            half.data()[length] = sign;
            for (std::size_t limb = length; limb-- > 0;) {
                seen[limb] |= half[limb] ^ sign;
                half[limb] = half[limb] << 1 | (limb > 0 ? half[limb - 1] >> 63 : 0);
            }
        }
    }
    for (std::size_t limb = 0; limb < length; ++limb) {
        bits_ = seen[limb] != 0 ? 64 * limb + std::bit_width(seen[limb]) : bits_;
    }
}

} // namespace pairwarp
