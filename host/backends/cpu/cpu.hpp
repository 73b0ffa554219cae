// The CPU as a device: a stream runs each kernel at once, on the thread that launches it.
#pragma once

#include "backends/backend.hpp"
#include "backends/catalog.hpp"
#include "pairwarp/devices.hpp"

#include <vector>

namespace pairwarp {

/// Every CPU path, fastest first.
std::vector<DeviceInfo> list_cpu_devices(Catalog catalog);

/// `path` is a name such as "avx2", or empty for the fastest that this CPU can run.
std::shared_ptr<Device> open_cpu_device(std::string_view path, Catalog catalog);

/// The fastest path that has one lane. It suits a few rows, which would leave a vector's lanes
/// idle.
std::shared_ptr<Device> open_scalar_device(Catalog catalog);

/// The cores that this process may use, by its affinity mask and its control group's quota.
unsigned available_cores();

} // namespace pairwarp
