#include "backends/opencl/opencl.hpp"

#include "backends/gpu.hpp"
#include "backends/opencl/stream.hpp"

#include <algorithm>
#include <tuple>

namespace pairwarp {
namespace {

using namespace opencl;

struct Candidate {
    Target target;
    DeviceInfo info;
    bool is_cpu;
};

template <class Value>
Value property(DeviceId device, Uint name) {
    return query<Value>(api().clGetDeviceInfo, device, name);
}

/// What a clGet...IDs function lists. Both report "none" as an error.
template <class Id, class List, class... Subject>
std::vector<Id> list_ids(List list, Subject... subject) {
    Uint count = 0;
    if (list(subject..., 0, nullptr, &count) != SUCCESS || count == 0) {
        return {};
    }
    std::vector<Id> ids(count);
    check(list(subject..., count, ids.data(), nullptr), "list its devices");
    return ids;
}

std::string why_unusable(DeviceId device) {
    if (property<Uint>(device, DEVICE_AVAILABLE) == 0) {
        return "its driver says that it is not available";
    }
    if (property<Uint>(device, DEVICE_COMPILER_AVAILABLE) == 0) {
        return "its driver has no compiler";
    }
    if (property<std::string>(device, DEVICE_PROFILE) != "FULL_PROFILE") {
        return "it has only the embedded profile, which may lack 64-bit integers";
    }
    if (property<Uint>(device, DEVICE_ENDIAN_LITTLE) == 0) {
        return "it is big-endian";
    }
    const auto language = property<std::string>(device, DEVICE_OPENCL_C_VERSION);
    if (language < "OpenCL C 1.2") {
        return "it has " + language + ", and 1.2 is needed: update its driver";
    }
    return "";
}

Candidate examine(Platform platform, DeviceId device, std::size_t ordinal) {
    Candidate candidate{
        {platform, device, ""}, {"opencl:" + std::to_string(ordinal), "", false, ""}, false};
    try { // one broken driver must not hide the others' devices
        candidate.info.name = property<std::string>(device, DEVICE_NAME);
        candidate.is_cpu = (property<Ulong>(device, DEVICE_TYPE) & DEVICE_TYPE_CPU) != 0;
        candidate.target.model =
            candidate.info.name + " " + property<std::string>(device, DRIVER_VERSION) + " " +
            query<std::string>(api().clGetPlatformInfo, platform, PLATFORM_VERSION);
        candidate.info.reason = why_unusable(device);
    } catch (const DeviceError& error) {
        candidate.info.reason = error.what();
    }
    candidate.info.usable = candidate.info.reason.empty();
    return candidate;
}

/// Throws NoDevice if there are none.
std::vector<Candidate> candidates() {
    const Api& functions = api(); // first, as it refuses a forked child
    static std::mutex mutex; // some drivers start up on their first query, and are not thread-safe
    const std::scoped_lock lock(mutex);
    std::vector<Candidate> found;
    for (Platform platform : list_ids<Platform>(functions.clGetPlatformIDs)) {
        for (DeviceId device :
             list_ids<DeviceId>(functions.clGetDeviceIDs, platform, DEVICE_TYPE_ALL)) {
            found.push_back(examine(platform, device, found.size()));
        }
    }
    if (found.empty()) {
        throw NoDevice("no OpenCL driver has a device: install your GPU's, such as "
                       "intel-opencl-icd, rocm-opencl-runtime or mesa-opencl-icd");
    }
    return found;
}

std::vector<DeviceInfo> list(bool with_cpus) {
    std::vector<DeviceInfo> devices;
    try {
        for (const Candidate& candidate : candidates()) {
            if (with_cpus || !candidate.is_cpu) {
                devices.push_back(candidate.info);
            }
        }
    } catch (const DeviceError& error) {
        if (with_cpus) {
            devices.push_back({"opencl", "OpenCL device", false, error.what()});
        }
    }
    return devices;
}

/// How a compute unit runs kernels that take all their registers.
struct Shape {
    std::size_t lockstep_lanes;
    std::size_t lanes;
};

/// The core API has no query for this, so the vendors' extensions are asked.
Shape shape_of(const Candidate& candidate) {
    if (candidate.is_cpu) {
        return {4, 16};
    }
    DeviceId device = candidate.target.device;
    const auto extensions = property<std::string>(device, DEVICE_EXTENSIONS);
    const auto number = [&](Uint name) -> std::size_t {
        return std::max(property<Uint>(device, name), 1U);
    };
    if (extensions.find("cl_amd_device_attribute_query") != std::string::npos) {
        const std::size_t wave = number(DEVICE_WAVEFRONT_WIDTH_AMD); // one on each SIMD
        return {wave, wave * number(DEVICE_SIMD_PER_COMPUTE_UNIT_AMD)};
    }
    if (extensions.find("cl_intel_device_attribute_query") != std::string::npos) {
        constexpr std::size_t narrowest_simd = 8;
        return {narrowest_simd, narrowest_simd * number(DEVICE_NUM_THREADS_PER_EU_INTEL)};
    }
    return {32, std::clamp<Size>(property<Size>(device, DEVICE_MAX_WORK_GROUP_SIZE), 32,
                                 threads_per_multiprocessor)};
}

class OpenClDevice final : public Device {
public:
    OpenClDevice(const Candidate& candidate, Catalog catalog)
        : programs_(Programs::share(candidate.target, catalog)) {
        DeviceId device = candidate.target.device;
        const Shape unit = shape_of(candidate);
        const std::size_t lanes =
            unit.lanes * std::max(property<Uint>(device, DEVICE_MAX_COMPUTE_UNITS), 1U);
        // OpenCL cannot tell whether a GPU drives a display, so we assume that it does.
        traits_ = {.id = candidate.info.id,
                   .model = candidate.target.model,
                   .is_gpu = true,
                   .has_warps = !candidate.is_cpu,
                   .lockstep_lanes = unit.lockstep_lanes,
                   .lanes = lanes,
                   .chunk_rows = lanes * rows_per_thread(!candidate.is_cpu),
                   .least_chunk_rows = lanes,
                   .shared_bytes = property<Ulong>(device, DEVICE_LOCAL_MEM_SIZE),
                   .alignment =
                       std::max(property<Uint>(device, DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 128U)};
        // Nor can it tell how much memory is free.
        room_ = {.free = property<Ulong>(device, DEVICE_GLOBAL_MEM_SIZE),
                 .largest_block = property<Ulong>(device, DEVICE_MAX_MEM_ALLOC_SIZE)};
    }

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }

    // A CPU runs the items of a group in turn, so there a large one only adds idle items.
    std::unique_ptr<Stream> open_stream() override {
        return opencl::open_stream(
            programs_,
            {traits_.lockstep_lanes, traits_.has_warps ? SIZE_MAX : traits_.lockstep_lanes});
    }

    Room room(std::size_t /*stack_bytes*/, std::size_t /*idle_bytes*/) override {
        std::ignore = api(); // which refuses a forked child
        return room_;
    }

private:
    std::shared_ptr<Programs> programs_;
    DeviceTraits traits_;
    Room room_;
};

} // namespace

std::vector<DeviceInfo> list_opencl_devices() {
    return list(true);
}

std::vector<DeviceInfo> list_opencl_gpus() {
    return list(false);
}

std::shared_ptr<Device> open_opencl_device(std::optional<int> ordinal, Catalog catalog) {
    try {
        const std::vector<Candidate> all = candidates();
        if (ordinal && static_cast<std::size_t>(*ordinal) >= all.size()) {
            throw DeviceError("the last device is " + all.back().info.id);
        }
        const auto rank = [](const Candidate& c) { return std::pair(!c.info.usable, c.is_cpu); };
        const Candidate& chosen =
            ordinal ? all[*ordinal] : *std::ranges::min_element(all, {}, rank);
        if (!chosen.info.usable) {
            throw DeviceError(chosen.info.reason);
        }
        return std::make_shared<OpenClDevice>(chosen, catalog);
    } catch (const DeviceError& error) {
        const std::string id = ordinal ? "opencl:" + std::to_string(*ordinal) : "opencl";
        throw DeviceError(id + " cannot run: " + error.what());
    }
}

} // namespace pairwarp
