#include "backends/cpu/cpu.hpp"

#include "backends/huge_pages.hpp"
#include "pairwarp/errors.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace pairwarp {
namespace {

struct Path {
    std::string_view target;
    std::string_view name;
    std::string_view family;  ///< of CPUs
    std::string_view feature; ///< that it needs of the CPU, for people
    std::size_t lanes;
    /// Enough rows to spread a chunk's fixed costs, which are mostly its sums by bit, to a few
    /// percent.
    std::size_t chunk_rows;
    std::size_t scalar_rows; ///< see DeviceTraits
};

/// Fastest first, but see has_slow_multiplier().
constexpr std::array<Path, 7> paths{{
    {"ifma", "AVX-512 IFMA, 8 lanes", "x86-64", "AVX-512 IFMA", 8, 2048, 1},
    {"avx512", "AVX-512F, 8 lanes", "x86-64", "AVX-512F", 8, 2048, 6},
    {"avx2", "AVX2, 4 lanes", "x86-64", "AVX2", 4, 2048, 6},
    {"adx", "x86-64 with mulx and adx", "x86-64", "ADX", 1, 1024, 1},
    {"arm64", "aarch64 with mul and umulh", "aarch64", "A64", 1, 1024, 1},
    {"neon", "NEON, 2 lanes", "aarch64", "NEON", 2, 1024, 1},
    {"portable", "portable C", "", "", 1, 1024, 1},
}};

/// For the vector units, the compiler's test also asks whether the system saves their registers.
/// Every aarch64 system has NEON, and saves it.
bool cpu_has(std::string_view extension) {
#if defined(__x86_64__)
    if (extension == "ifma") {
        return __builtin_cpu_supports("avx512ifma") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
    }
    if (extension == "avx512") {
        return __builtin_cpu_supports("avx512f");
    }
    if (extension == "avx2") {
        return __builtin_cpu_supports("avx2");
    }
    if (extension == "adx") {
        static const bool has_adx = [] { // asked once, as a hypervisor takes long to answer
            std::array<unsigned, 4> leaf{};
            return __get_cpuid_count(7, 0, &leaf[0], &leaf[1], &leaf[2], &leaf[3]) != 0 &&
                   (leaf[1] & bit_ADX) != 0 && (leaf[1] & bit_BMI2) != 0;
        }();
        return has_adx;
    }
#endif
    return extension.empty();
}

/// Neoverse N1 and its twin, Cortex-A76, take seven cycles for a `mul` and a `umulh`. NEON is their
/// faster path.
bool has_slow_multiplier() {
#if defined(__aarch64__) && defined(__linux__)
    if ((getauxval(AT_HWCAP) & HWCAP_CPUID) != 0) { // Linux then answers for the register
        std::uint64_t id = 0;
        __asm__ volatile("mrs %0, midr_el1" : "=r"(id));
        const std::uint64_t maker_and_part = id & 0xff00fff0;
        return maker_and_part == 0x4100d0c0 || maker_and_part == 0x4100d0b0;
    }
#endif
    return false;
}

DeviceInfo describe(const Path& path, Catalog catalog) {
    DeviceInfo info{"cpu:" + std::string(path.target), std::string(path.name), false, ""};
    const auto module = std::ranges::find(catalog, path.target, &Module::target);
    if (module == catalog.end()) {
        info.reason = "it needs an " + std::string(path.family) + " CPU with " +
                      std::string(path.feature) + ", and a build that includes it";
    } else if (!cpu_has(module->needs)) {
        info.reason =
            "this CPU lacks " + std::string(path.feature) + ", or the system has it turned off";
    }
    info.usable = info.reason.empty();
    return info;
}

std::uint8_t* pointer(Address address) {
    return reinterpret_cast<std::uint8_t*>(address); // NOLINT(performance-no-int-to-ptr)
}

/// An MSM reads large arrays at random. It waits less if no element lies across two cache lines,
/// and if the pages are huge.
void* allocate_large(std::size_t size) {
    void* memory = nullptr;
    if (posix_memalign(&memory, huge_page_bytes, size) != 0) {
        return nullptr;
    }
    ask_for_huge_pages(memory, size);
    return memory;
}

class CpuStream final : public Stream {
public:
    CpuStream(std::string_view target, Catalog catalog) : target_(target), catalog_(catalog) {}

    Address allocate(std::size_t size) override {
        // malloc aligns to 16 bytes on every 64-bit system.
        void* memory = size < huge_page_bytes ? std::malloc(size) : allocate_large(size);
        if (memory == nullptr) {
            throw std::bad_alloc();
        }
        return reinterpret_cast<Address>(memory);
    }

    void release(Address address) noexcept override { std::free(pointer(address)); }

    void clear(Address address, std::size_t size) override {
        std::fill_n(pointer(address), size, 0);
    }

    void upload(Address destination, std::size_t size, const Fill& fill) override {
        fill({pointer(destination), size});
    }

    void copy(Address destination, std::size_t offset, Address source, std::size_t size) override {
        std::copy_n(pointer(source), size, pointer(destination) + offset);
    }

    void download(std::span<std::uint8_t> destination, Address source,
                  std::size_t offset) override {
        std::copy_n(pointer(source) + offset, destination.size(), destination.begin());
    }

    void launch(const Launch& launch) override {
        const CpuKernel& kernel = find(launch);
        std::vector<const void*> values;
        for (const KernelArgument& argument : launch.arguments) {
            if (kernel.argument_sizes[values.size()] != argument.size) {
                break;
            }
            values.push_back(argument.value);
        }
        if (values.size() != launch.arguments.size() || kernel.argument_sizes[values.size()] != 0) {
            throw std::logic_error("wrong arguments for the kernel " + std::string(launch.kernel));
        }
        // The modules use no library type, so they are handed the flag's own byte.
        static_assert(sizeof launch.cancelled == sizeof(bool));
        kernel.run(values.data(), reinterpret_cast<const bool*>(&launch.cancelled));
    }

private:
    [[nodiscard]] const CpuKernel& find(const Launch& launch) const {
        const Module& module = require_module(catalog_, target_, launch.module);
        for (const CpuKernel* kernel = module.kernels; kernel->name != nullptr; ++kernel) {
            if (kernel->name == launch.kernel) {
                return *kernel;
            }
        }
        throw DeviceError("this build has no kernel " + std::string(launch.kernel) + " in " +
                          std::string(launch.module));
    }

    std::string_view target_;
    Catalog catalog_;
};

class CpuDevice final : public Device {
public:
    CpuDevice(const Path& path, const DeviceInfo& info, Catalog catalog)
        : traits_{.id = info.id,
                  .model = info.name,
                  .is_gpu = false,
                  .has_warps = false,
                  .lockstep_lanes = path.lanes,
                  .lanes = path.lanes,
                  .chunk_rows = path.chunk_rows,
                  .least_chunk_rows = path.chunk_rows,
                  .scalar_rows = path.scalar_rows,
                  .alignment = 0},
          target_(path.target), catalog_(catalog) {}

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }

    std::unique_ptr<Stream> open_stream() override {
        return std::make_unique<CpuStream>(target_, catalog_);
    }

private:
    DeviceTraits traits_;
    std::string_view target_;
    Catalog catalog_;
};

} // namespace

std::vector<DeviceInfo> list_cpu_devices(Catalog catalog) {
    std::vector<DeviceInfo> devices;
    devices.reserve(paths.size());
    for (const Path& path : paths) {
        devices.push_back(describe(path, catalog));
    }
    return devices;
}

std::shared_ptr<Device> open_cpu_device(std::string_view path, Catalog catalog) {
    if (path.empty() && has_slow_multiplier()) {
        path = "neon";
    }
    for (const Path& candidate : paths) {
        const DeviceInfo info = describe(candidate, catalog);
        if (info.usable && (path.empty() || path == candidate.target)) {
            return std::make_shared<CpuDevice>(candidate, info, catalog);
        }
        if (path == candidate.target) {
            throw DeviceError(info.id + " cannot run: " + info.reason);
        }
    }
    std::string names;
    for (const Path& known : paths) {
        names += &known == &paths.front() ? "" : &known == &paths.back() ? " and " : ", ";
        names += "cpu:" + std::string(known.target);
    }
    throw std::invalid_argument("unknown device \"cpu:" + std::string(path) +
                                "\": the CPU paths are " + names);
}

std::shared_ptr<Device> open_scalar_device(Catalog catalog) {
    for (const Path& path : paths) {
        if (path.lanes == 1 && describe(path, catalog).usable) {
            return open_cpu_device(path.target, catalog);
        }
    }
    throw std::logic_error("this build has no portable path");
}

} // namespace pairwarp
