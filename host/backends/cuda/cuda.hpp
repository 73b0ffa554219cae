// NVIDIA GPUs, through the driver API.
#pragma once

#include "backends/backend.hpp"
#include "backends/catalog.hpp"
#include "pairwarp/devices.hpp"

#include <vector>

namespace pairwarp {

/// An entry "cuda:N" for each GPU. If none can be seen, one entry "cuda" that says why.
std::vector<DeviceInfo> list_cuda_devices();

/// Whether this machine has an NVIDIA driver that does not deny having a GPU.
bool cuda_device_present();

/// Throws DeviceError, with the cause, if the GPU cannot be used.
std::shared_ptr<Device> open_cuda_device(int ordinal, Catalog catalog);

} // namespace pairwarp
