#include "backends/cuda/cuda.hpp"

#include "backends/cuda/stream.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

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

/// 90 for sm_90.
int capability_of(CUdevice device) {
    return 10 * attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
           attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

/// Machine code runs on the cards of its major version, from its minor one up.
bool has_machine_code(const Module& module, int capability) {
    std::istringstream cards{std::string(module.cards)};
    return std::any_of(std::istream_iterator<int>(cards), {}, [capability](int card) {
        return card / 10 == capability / 10 && card <= capability;
    });
}

DeviceInfo describe(int ordinal) {
    const CUdevice device = device_at(ordinal);
    std::array<char, 256> name{};
    check(driver().cuDeviceGetName(name.data(), name.size() - 1, device), "name the GPU");
    DeviceInfo info{"cuda:" + std::to_string(ordinal), name.data(), true, ""};

    if (const int capability = capability_of(device); capability < PAIRWARP_CUDA_PTX) {
        info.usable = false;
        info.reason = "the GPU is sm_" + std::to_string(capability) + ", and this build needs sm_" +
                      std::to_string(PAIRWARP_CUDA_PTX) + " or later";
    }
    return info;
}

class CudaDevice final : public Device {
public:
    CudaDevice(CUdevice device, const DeviceInfo& info, Catalog catalog)
        : context_(cuda::Context::share(device, catalog)), catalog_(catalog),
          capability_(capability_of(device)) {
        const std::size_t multiprocessors =
            attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
        stacks_ =
            multiprocessors * attribute(device, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
        const std::size_t lanes = multiprocessors * threads_per_multiprocessor;
        const bool has_watchdog = attribute(device, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0;
        traits_ = {.id = info.id,
                   .model = info.name + " " + std::to_string(lanes) + " cuda " +
                            std::to_string(driver().version),
                   .is_gpu = true,
                   .has_warps = true,
                   .lockstep_lanes = 32,
                   .lanes = lanes,
                   .chunk_rows =
                       lanes * (tuning_.rows_per_thread > 0 ? tuning_.rows_per_thread
                                                            : rows_per_thread(has_watchdog)),
                   .least_chunk_rows = lanes,
                   .shared_bytes = static_cast<std::size_t>(
                       attribute(device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)),
                   .alignment = 256};
    }

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }

    std::unique_ptr<Stream> open_stream() override { return cuda::open_stream(context_, tuning_); }

    Room room(std::size_t stack_bytes, std::size_t idle_bytes) override {
        const cuda::CurrentContext current(context_->handle());
        const std::size_t held = std::min(context_->stack_limit(), stack_bytes);
        return {.free = cuda::free_memory() + idle_bytes, .stacks = (stack_bytes - held) * stacks_};
    }

    void release_stacks() override {
        if (cuda::driver_if_ours() != nullptr) {
            const cuda::CurrentContext current(context_->handle());
            context_->restore_stack_limit();
        }
    }

    std::string take_notice(std::string_view curve_identifier) override {
        const Module& module =
            require_module(catalog_, "cuda", std::string(curve_identifier) + "_thread");
        if (has_machine_code(module, capability_) || !context_->is_first_mention(module.name)) {
            return {};
        }
        return traits_.id + " is sm_" + std::to_string(capability_) +
               ", for which this build has no machine code of " + std::string(curve_identifier) +
               ": the driver now compiles the kernels, which takes a minute or two unless its "
               "cache has them";
    }

private:
    cuda::Tuning tuning_ = cuda::Tuning::from_environment();
    std::shared_ptr<cuda::Context> context_;
    Catalog catalog_;
    int capability_;
    std::size_t stacks_; ///< one for each thread that the card could hold, of any kernel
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
