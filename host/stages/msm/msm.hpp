// Multi-scalar multiplication: many sums of multiples of points, in either group, at once.
// public.hpp has it for public scalars.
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

/// Each list's sum with randomizers, from affine points to projective ones. A GPU must also
/// reproduce one of the CPU's sums by the method: any randomizers that are not zero would get a
/// batch's canaries right, even equal ones.
///
/// With buckets, further lists may be given by their sums by bit. Their totals follow the others.
Array msm(Workspace& work, Group group, const Array& points, const MsmLists& lists,
          Randomizers& randomizers, MsmMethod method, std::vector<const Array*> bit_sums = {});

/// The method that is cheaper for lists of this length.
constexpr MsmMethod method_for(std::size_t addends) {
    return addends >= 128 ? MsmMethod::pippenger : MsmMethod::straus;
}

} // namespace pairwarp
