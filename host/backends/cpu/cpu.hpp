// The CPU as a device: a stream runs each kernel at once, on the thread that launches it.
#pragma once

#include "backends/backend.hpp"
#include "backends/catalog.hpp"
#include "pairwarp/devices.hpp"

#include <vector>

namespace pairwarp {

/// Every CPU path, fastest first.
std::vector<DeviceInfo> list_cpu_devices(Catalog catalog);

/// `path` is "ifma", "adx" or "portable", or empty for the fastest that this CPU can run.
std::shared_ptr<Device> open_cpu_device(std::string_view path, Catalog catalog);

/// The path that is quickest for a row on its own, which would leave a vector's other lanes idle.
/// Null if this CPU has none.
std::shared_ptr<Device> open_single_row_device(Catalog catalog);

/// The cores that this process may use, by its affinity mask and its control group's quota.
unsigned available_cores();

} // namespace pairwarp
