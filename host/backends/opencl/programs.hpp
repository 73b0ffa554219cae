// A device's context, and our modules built for it.
#pragma once

#include "backends/cache_file.hpp"
#include "backends/catalog.hpp"
#include "backends/opencl/loader.hpp"

#include <map>
#include <mutex>

namespace pairwarp::opencl {

struct Target {
    Platform platform;
    DeviceId device;
    std::string model; ///< names the device and its driver: a built program serves only these
};

/// Safe to share between threads.
class Programs {
public:
    /// The one that is in use for this device, or else a new one.
    static std::shared_ptr<Programs> share(const Target& target, Catalog catalog);

    Programs(Target target, Catalog catalog);

    [[nodiscard]] DeviceId device() const { return target_.device; }
    [[nodiscard]] Context context() const { return context_.get(); }

    /// A kernel object of the caller's own, since setting its arguments is not thread-safe. The
    /// first use of a module reads it from the user's cache, or else builds it and puts it there.
    Owned<Kernel> kernel(std::string_view module, std::string_view name);

    /// A copy, on the device, of the tables that a cooperative module's team kernels take.
    [[nodiscard]] Owned<Memory> lane_tables(std::string_view module) const;

private:
    [[nodiscard]] Owned<Program> load(std::string_view module) const;
    [[nodiscard]] Owned<Program> from_source(const char* source, std::string_view module) const;
    [[nodiscard]] Owned<Program> from_binary(std::string_view binary) const;
    [[nodiscard]] Int build(Program program) const;

    Target target_;
    Catalog catalog_;
    std::filesystem::path cache_folder_ = cache_folder();
    Owned<Context> context_;
    std::mutex mutex_;
    std::map<std::string, Owned<Program>, std::less<>> programs_;
};

} // namespace pairwarp::opencl
