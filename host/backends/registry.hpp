// Devices by name, over all backends.
#pragma once

#include "backends/backend.hpp"
#include "backends/catalog.hpp"

namespace pairwarp {

/// Opens "cpu", "cpu:PATH", "cuda", "cuda:N", "opencl" or "opencl:N". Throws std::invalid_argument
/// for a name that is no device, and DeviceError for a device that cannot run.
std::shared_ptr<Device> open_device(std::string_view id, Catalog catalog);

/// The GPU that "auto" takes, or null on a machine that has none. Throws DeviceError if there are
/// some, but none is usable.
std::shared_ptr<Device> open_default_gpu(Catalog catalog);

} // namespace pairwarp
