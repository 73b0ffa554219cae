// Times the layouts on the real device.
#pragma once

#include "device/workspace.hpp"

namespace pairwarp {

/// Times every layout on each workload that had to go by the model, and records the winners.
/// The device should be otherwise idle.
void time_new_workloads(Workspace& work);

} // namespace pairwarp
