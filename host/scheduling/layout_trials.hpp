// Times the layouts on the real device.
#pragma once

#include "device/workspace.hpp"

namespace pairwarp {

/// The largest workload that a call can time fairly. Earlier calls may have left larger ones, and
/// `shared` must not lose at those for want of lanes.
std::size_t most_trial_inputs(const DeviceTraits& device, const Curve& curve,
                              const LayoutChoice& layout);

/// Times every layout on each workload that had to go by the model, and records the winners.
/// The device should be otherwise idle.
void time_new_workloads(Workspace& work);

} // namespace pairwarp
