#include "backends/cuda/context.hpp"

namespace pairwarp::cuda {

std::shared_ptr<Context> Context::share(CUdevice device, Catalog catalog) {
    static Shared<std::pair<CUdevice, const Module*>, Context> contexts;
    return contexts.get({device, catalog.data()}, device, catalog);
}

Context::Context(CUdevice device, Catalog catalog) : device_(device), catalog_(catalog) {
    check(driver().cuDevicePrimaryCtxRetain(&handle_, device), "open the GPU");
}

Context::~Context() {
    clean_up_in(handle_, [this](const Driver& api) {
        for (const auto& [name, module] : modules_) {
            api.cuModuleUnload(module);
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

} // namespace pairwarp::cuda
