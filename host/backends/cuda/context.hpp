// A GPU's primary context, which other libraries in the process share, and our modules in it.
#pragma once

#include "backends/catalog.hpp"
#include "backends/cuda/driver.hpp"

#include <map>
#include <memory>
#include <mutex>

namespace pairwarp::cuda {

class Context {
public:
    /// The one Context for this GPU and catalog, for as long as anyone holds it.
    static std::shared_ptr<Context> share(CUdevice device, Catalog catalog);

    Context(CUdevice device, Catalog catalog);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    [[nodiscard]] CUcontext handle() const { return handle_; }

    /// Loads the module if this is its first use. The context must be current.
    CUfunction function(std::string_view module, std::string_view kernel);

private:
    CUdevice device_;
    Catalog catalog_;
    CUcontext handle_ = nullptr;
    std::mutex mutex_;
    std::map<std::string_view, CUmodule> modules_;
};

} // namespace pairwarp::cuda
