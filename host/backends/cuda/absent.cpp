// What a build without CUDA answers.

#include "backends/cuda/cuda.hpp"
#include "pairwarp/errors.hpp"

namespace pairwarp {

static const char* const reason = "pairwarp was built without CUDA";

std::vector<DeviceInfo> list_cuda_devices() {
    return {{"cuda", "NVIDIA GPU", false, reason}};
}

bool cuda_device_present() {
    return false;
}

std::shared_ptr<Device> open_cuda_device(int /*ordinal*/, Catalog /*catalog*/) {
    throw DeviceError(reason);
}

} // namespace pairwarp
