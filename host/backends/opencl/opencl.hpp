// OpenCL 1.2 devices, through the system's loader.
#pragma once

#include "backends/backend.hpp"
#include "backends/catalog.hpp"
#include "pairwarp/devices.hpp"

#include <optional>
#include <vector>

namespace pairwarp {

/// An entry "opencl:N" for each device of each platform. If none can be seen, one entry "opencl"
/// that says why.
std::vector<DeviceInfo> list_opencl_devices();

/// Those of them that are not CPUs.
std::vector<DeviceInfo> list_opencl_gpus();

/// With no ordinal: the first usable GPU, or else the first usable device. Throws DeviceError, with
/// the cause, if it cannot be used.
std::shared_ptr<Device> open_opencl_device(std::optional<int> ordinal, Catalog catalog);

} // namespace pairwarp
