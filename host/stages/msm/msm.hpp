// Multi-scalar multiplication: many sums of multiples of points, in either group, at once.
#pragma once

#include "stages/msm/randomizers.hpp"
#include "stages/points.hpp"

namespace pairwarp {

/// Lists of addends, each of which stands for [scalars[`scalar`]] points[`point`].
struct MsmLists {
    struct Addend {
        std::uint32_t point;
        std::uint32_t scalar;
    };

    /// Starts a list, whose sum so far is infinity.
    void start() { sizes.push_back(0); }

    /// Adds to the last list.
    void add(Addend addend) {
        addends.push_back(addend);
        ++sizes.back();
    }

    std::vector<Addend> addends;
    Indices sizes; ///< list i is the next sizes[i] addends
};

/// Big-endian numbers, no wider than the curve's order.
using PublicScalars = std::vector<Bytes>;

/// A bound on the Fp elements that an addend of G1 with a public scalar keeps on the device.
constexpr std::size_t elements_per_public_addend = 128;

/// Each list's sum, from affine points to projective ones.
Array msm(Workspace& work, Group group, const Array& points, const MsmLists& lists,
          const PublicScalars& scalars, MsmMethod method);

/// The same with secret scalars. A GPU must also reproduce one of the CPU's sums by the method:
/// any scalars that are not zero would get a batch's canaries right, even equal ones.
///
/// With buckets, further lists may be given by their sums by bit. Their totals follow the others.
Array msm(Workspace& work, Group group, const Array& points, const MsmLists& lists,
          Randomizers& scalars, MsmMethod method, std::vector<const Array*> bit_sums = {});

/// The method that is cheaper for lists of this length.
constexpr MsmMethod method_for(std::size_t addends) {
    return addends >= 128 ? MsmMethod::buckets : MsmMethod::direct;
}

} // namespace pairwarp
