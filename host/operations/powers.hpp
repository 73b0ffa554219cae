// Powers of values in Fp12, from bytes to bytes.
#pragma once

#include "operations/groups.hpp"

namespace pairwarp {

/// values[i]^scalars[i]. Each scalar is as wide as the curve's order.
Reduced raise_values(const Scheduler& scheduler, const Curve& curve, const Column& values,
                     const Column& scalars, const Progress& progress);

} // namespace pairwarp
