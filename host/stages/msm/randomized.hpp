// Straus's method for randomizers, without the known answer that msm() asks of a GPU.
#pragma once

#include "stages/msm/msm.hpp"

namespace pairwarp {

/// A lane takes up to `per_lane` addends of a list, if the kernel allows. They share their
/// doublings.
Array straus_sums(Workspace& work, Group group, const Array& points, const MsmLists& lists,
                  const Randomizers& randomizers, std::size_t per_lane);

} // namespace pairwarp
