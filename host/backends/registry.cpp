#include "backends/registry.hpp"

#include "backends/cpu/cpu.hpp"
#include "backends/cuda/cuda.hpp"
#include "pairwarp/errors.hpp"

#include <algorithm>
#include <charconv>

namespace pairwarp {

std::vector<DeviceInfo> devices() {
    std::vector<DeviceInfo> all = list_cpu_devices(product_modules());
    std::ranges::move(list_cuda_devices(), std::back_inserter(all));
    return all;
}

std::shared_ptr<Device> open_device(std::string_view id, Catalog catalog) {
    const std::size_t colon = id.find(':');
    const std::string_view backend = id.substr(0, colon);
    const std::string_view detail = colon == std::string_view::npos ? "" : id.substr(colon + 1);
    if (backend == "cpu" && !id.ends_with(':')) {
        return open_cpu_device(detail, catalog);
    }
    if (id == "cuda") {
        return open_cuda_device(0, catalog);
    }
    if (backend == "cuda") {
        int ordinal = 0;
        const char* end = detail.data() + detail.size();
        const auto parsed = std::from_chars(end - detail.size(), end, ordinal);
        if (parsed.ec == std::errc() && parsed.ptr == end && ordinal >= 0) {
            return open_cuda_device(ordinal, catalog);
        }
    }
    if (backend == "opencl") {
        throw DeviceError(std::string(id) + " cannot run: this build has no OpenCL backend");
    }
    throw std::invalid_argument(
        "unknown device \"" + std::string(id) +
        "\": use auto, cpu, cpu:ifma, cpu:adx, cpu:portable, cuda or cuda:N");
}

std::shared_ptr<Device> open_default_gpu(Catalog catalog) {
    if (!cuda_device_present()) {
        return nullptr;
    }
    const std::vector<DeviceInfo> gpus = list_cuda_devices();
    const auto usable = std::ranges::find(gpus, true, &DeviceInfo::usable);
    if (usable == gpus.end()) {
        throw DeviceError(gpus.front().id + " cannot run: " + gpus.front().reason);
    }
    return open_device(usable->id, catalog);
}

} // namespace pairwarp
