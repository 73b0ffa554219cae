#include "backends/cuda/context.hpp"

#include "backends/cuda/trace.hpp"

namespace pairwarp::cuda {

std::shared_ptr<Context> Context::share(CUdevice device, Catalog catalog) {
    static auto* const contexts = new Shared<std::pair<CUdevice, const Module*>, Context>;
    return contexts->get({device, catalog.data()}, device, catalog);
}

Context::Context(CUdevice device, Catalog catalog) : device_(device), catalog_(catalog) {
    check(driver().cuDevicePrimaryCtxRetain(&handle_, device), "open the GPU");
}

Context::~Context() {
    clean_up_in(handle_, [this](const Driver& api) {
        for (const auto& [name, module] : modules_) {
            api.cuModuleUnload(module);
        }
        if (origin_ != nullptr) {
            api.cuEventDestroy(origin_);
        }
    });
    if (const Driver* api = driver_if_ours()) {
        api->cuDevicePrimaryCtxRelease(device_);
    }
}

CUfunction Context::function(std::string_view module, std::string_view kernel) {
    const std::scoped_lock lock(mutex_);
    if (!modules_.contains(module)) {
        const Module& entry = require_module(catalog_, "cuda", module);
        CUmodule loaded = nullptr;
        check(driver().cuModuleLoadData(&loaded, entry.image), "load " + std::string(module));
        modules_.emplace(entry.name, loaded);
    }
    const std::string name = std::string(module) + "_" + std::string(kernel);
    CUfunction function = nullptr;
    check(driver().cuModuleGetFunction(&function, modules_.at(module), name.c_str()),
          "find " + name);
    return function;
}

bool Context::is_first_mention(std::string_view module) {
    const std::scoped_lock lock(mutex_);
    return mentioned_.insert(module).second;
}

std::size_t Context::stack_limit() {
    std::size_t limit = 0;
    check(driver().cuCtxGetLimit(&limit, CU_LIMIT_STACK_SIZE), "read the size of the stacks");
    const std::scoped_lock lock(mutex_);
    first_stack_limit_ = first_stack_limit_.value_or(limit);
    return limit;
}

void Context::restore_stack_limit() {
    const std::scoped_lock lock(mutex_);
    if (first_stack_limit_) {
        check(driver().cuCtxSetLimit(CU_LIMIT_STACK_SIZE, *first_stack_limit_), "free the stacks");
    }
}

CUevent Context::origin_of_time() {
    const std::scoped_lock lock(mutex_);
    if (origin_ == nullptr) {
        record(origin_, nullptr);
        check(driver().cuEventSynchronize(origin_), "start the clock");
    }
    return origin_;
}

} // namespace pairwarp::cuda
