#include "backends/cuda/cuda.hpp"

#include "backends/cuda/stream.hpp"

#include <algorithm>
#include <array>

namespace pairwarp {
namespace {

using cuda::check;
using cuda::driver;

int device_count() {
    int count = 0;
    check(driver().cuDeviceGetCount(&count), "count the GPUs");
    if (count == 0) {
        throw NoDevice("the NVIDIA driver finds no GPU");
    }
    return count;
}

CUdevice device_at(int ordinal) {
    CUdevice device = 0;
    check(driver().cuDeviceGet(&device, ordinal), "find the GPU");
    return device;
}

int attribute(CUdevice device, CUdevice_attribute which) {
    int value = 0;
    check(driver().cuDeviceGetAttribute(&value, which, device), "query the GPU");
    return value;
}

DeviceInfo describe(int ordinal) {
    const CUdevice device = device_at(ordinal);
    std::array<char, 256> name{};
    check(driver().cuDeviceGetName(name.data(), name.size() - 1, device), "name the GPU");
    DeviceInfo info{"cuda:" + std::to_string(ordinal), name.data(), true, ""};

    const int capability = 10 * attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                           attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    if (capability < PAIRWARP_CUDA_PTX) {
        info.usable = false;
        info.reason = "the GPU is sm_" + std::to_string(capability) + ", and this build needs sm_" +
                      std::to_string(PAIRWARP_CUDA_PTX) + " or later";
    }
    return info;
}

class CudaDevice final : public Device {
public:
    CudaDevice(CUdevice device, const DeviceInfo& info, Catalog catalog)
        : context_(cuda::Context::share(device, catalog)) {
        const cuda::CurrentContext current(context_->handle());
        std::size_t free = 0;
        std::size_t total = 0;
        check(driver().cuMemGetInfo(&free, &total), "measure the GPU's memory");
        const std::size_t lanes = attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) *
                                  threads_per_multiprocessor;
        const bool has_watchdog = attribute(device, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0;
        // The rest of the memory is left for the kernels' stacks, and for other programs.
        traits_ = {.id = info.id,
                   .model = info.name + " " + std::to_string(lanes) + " cuda " +
                            std::to_string(driver().version),
                   .is_gpu = true,
                   .has_warps = true,
                   .granule = 32,
                   .lanes = lanes,
                   .chunk_rows = lanes * rows_per_thread(has_watchdog),
                   .memory = free / 3};
    }

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }

    std::unique_ptr<Stream> open_stream(std::size_t memory) override {
        return cuda::open_stream(context_, memory);
    }

private:
    std::shared_ptr<cuda::Context> context_;
    DeviceTraits traits_;
};

} // namespace

std::vector<DeviceInfo> list_cuda_devices() {
    try {
        std::vector<DeviceInfo> devices;
        for (int ordinal = 0, count = device_count(); ordinal < count; ++ordinal) {
            devices.push_back(describe(ordinal));
        }
        return devices;
    } catch (const DeviceError& error) {
        return {{"cuda", "NVIDIA GPU", false, error.what()}};
    }
}

bool cuda_device_present() {
    try {
        return device_count() > 0;
    } catch (const NoDevice&) {
        return false;
    } catch (const DeviceError&) {
        return true;
    }
}

std::shared_ptr<Device> open_cuda_device(int ordinal, Catalog catalog) {
    const std::string id = "cuda:" + std::to_string(ordinal);
    try {
        if (const int count = device_count(); ordinal >= count) {
            throw DeviceError("the last GPU is cuda:" + std::to_string(count - 1));
        }
        const DeviceInfo info = describe(ordinal);
        if (!info.usable) {
            throw DeviceError(info.reason);
        }
        return std::make_shared<CudaDevice>(device_at(ordinal), info, catalog);
    } catch (const DeviceError& error) {
        throw DeviceError(id + " cannot run: " + error.what());
    }
}

} // namespace pairwarp
