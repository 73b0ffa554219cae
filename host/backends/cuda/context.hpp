// A GPU's primary context, which other libraries in the process share, and our modules in it.
#pragma once

#include "backends/catalog.hpp"
#include "backends/cuda/driver.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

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

    /// True the first time that it is asked about a module.
    bool is_first_mention(std::string_view module);

    // For the rest, the context must be current.

    /// Loads the module if this is its first use.
    CUfunction function(std::string_view module, std::string_view kernel);

    /// The bytes of stack that the driver holds for each thread. A launch raises it as it needs.
    std::size_t stack_limit();

    /// Puts it back to what it was when it was first asked for.
    void restore_stack_limit();

    /// An event that has happened, from which launches are timed.
    CUevent origin_of_time();

private:
    CUdevice device_;
    Catalog catalog_;
    CUcontext handle_ = nullptr;
    std::mutex mutex_; // guards what follows
    std::map<std::string_view, CUmodule> modules_;
    std::set<std::string_view> mentioned_;
    std::optional<std::size_t> first_stack_limit_;
    CUevent origin_ = nullptr;
};

} // namespace pairwarp::cuda
