#include "backends/registry.hpp"

#include "backends/cpu/cpu.hpp"
#include "backends/cuda/cuda.hpp"
#include "backends/opencl/opencl.hpp"
#include "pairwarp/errors.hpp"

#include <algorithm>
#include <charconv>

namespace pairwarp {

std::vector<DeviceInfo> devices() {
    std::vector<DeviceInfo> all = list_cpu_devices(product_modules());
    std::ranges::move(list_cuda_devices(), std::back_inserter(all));
    std::ranges::move(list_opencl_devices(), std::back_inserter(all));
    return all;
}

std::shared_ptr<Device> open_device(std::string_view id, Catalog catalog) {
    const std::size_t colon = id.find(':');
    const std::string_view backend = id.substr(0, colon);
    const std::string_view detail = colon == std::string_view::npos ? "" : id.substr(colon + 1);
    if (backend == "cpu" && !id.ends_with(':')) {
        return open_cpu_device(detail, catalog);
    }
    int ordinal = 0;
    const char* end = detail.data() + detail.size();
    const auto parsed = std::from_chars(end - detail.size(), end, ordinal);
    const bool numbered = parsed.ec == std::errc() && parsed.ptr == end && ordinal >= 0;
    if (backend == "cuda" && (numbered || id == backend)) {
        return open_cuda_device(ordinal, catalog);
    }
    if (backend == "opencl" && (numbered || id == backend)) {
        return open_opencl_device(numbered ? std::optional(ordinal) : std::nullopt, catalog);
    }
    throw std::invalid_argument("unknown device \"" + std::string(id) +
                                "\": use auto, cpu, cpu:PATH, cuda, cuda:N, opencl or opencl:N");
}

std::shared_ptr<Device> open_default_gpu(Catalog catalog) {
    // An NVIDIA card is used through CUDA or not at all: its OpenCL comes from the same driver.
    const std::vector<DeviceInfo> gpus =
        cuda_device_present() ? list_cuda_devices() : list_opencl_gpus();
    if (gpus.empty()) {
        return nullptr;
    }
    const auto usable = std::ranges::find(gpus, true, &DeviceInfo::usable);
    if (usable == gpus.end()) {
        throw DeviceError(gpus.front().id + " cannot run: " + gpus.front().reason);
    }
    return open_device(usable->id, catalog);
}

} // namespace pairwarp
