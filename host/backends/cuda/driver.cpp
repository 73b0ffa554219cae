#include "backends/cuda/driver.hpp"

#include "backends/backend.hpp"

namespace pairwarp::cuda {
namespace {

std::string version_name(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

std::string too_old(const Driver& api) {
    return "the NVIDIA driver supports CUDA " + version_name(api.version) +
           ", and this build needs " + version_name(CUDA_VERSION) + ": update the driver";
}

std::string explain(const Driver& api, CUresult result) {
    const char* name = nullptr;
    const char* meaning = nullptr;
    if (api.cuGetErrorName(result, &name) != CUDA_SUCCESS ||
        api.cuGetErrorString(result, &meaning) != CUDA_SUCCESS) {
        return "CUDA error " + std::to_string(result);
    }
    return std::string(meaning) + " (" + name + ")";
}

Driver start() {
    const DriverLibrary library("libcuda.so.1",
                                "no NVIDIA driver was found: install one for CUDA " +
                                    version_name(CUDA_VERSION));
    Driver api;
#define PAIRWARP_QUOTE(name) #name
#define PAIRWARP_LOOK_UP(name) library.look_up(api.name, PAIRWARP_QUOTE(name));
    PAIRWARP_DRIVER_FUNCTIONS(PAIRWARP_LOOK_UP) // all are older than CUDA 11.1

    const CUresult started = api.cuInit(0);
    if (started == CUDA_ERROR_NO_DEVICE || started == CUDA_ERROR_STUB_LIBRARY) {
        throw NoDevice("the NVIDIA driver finds no GPU");
    }
    if (started == CUDA_ERROR_NOT_INITIALIZED) { // a child forked after another library's cuInit
        throw DeviceError("the NVIDIA driver did not start: " + explain(api, started) +
                          "; if this process was forked, use the \"spawn\" start method");
    }
    const CUresult result =
        started == CUDA_SUCCESS ? api.cuDriverGetVersion(&api.version) : started;
    if (result != CUDA_SUCCESS) {
        throw DeviceError("the NVIDIA driver did not start: " + explain(api, result));
    }
    // Machine code runs on any driver of its major version. PTX is stricter: see check().
    if (api.version / 1000 < CUDA_VERSION / 1000) {
        throw DeviceError(too_old(api));
    }
    PAIRWARP_NEWER_DRIVER_FUNCTIONS(PAIRWARP_LOOK_UP)
    return api;
}

using Loaded = LoadedDriver<Driver, start>;

} // namespace

const Driver& driver() {
    return Loaded::get();
}

const Driver* driver_if_ours() noexcept {
    return Loaded::if_ours();
}

void check(CUresult result, std::string_view action) {
    if (result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) {
        throw DeviceError(too_old(driver()));
    }
    if (result == CUDA_SUCCESS) {
        return;
    }
    const std::string failure =
        "CUDA failed to " + std::string(action) + ": " + explain(driver(), result);
    if (result == CUDA_ERROR_OUT_OF_MEMORY) {
        throw OutOfMemory(failure);
    }
    throw DeviceError(failure);
}

std::size_t free_memory() {
    std::size_t free = 0;
    std::size_t total = 0;
    check(driver().cuMemGetInfo(&free, &total), "measure the GPU's memory");
    return free;
}

CurrentContext::CurrentContext(CUcontext context) {
    check(api_.cuCtxPushCurrent(context), "enter the context");
}

CurrentContext::~CurrentContext() {
    CUcontext context = nullptr;
    api_.cuCtxPopCurrent(&context);
}

} // namespace pairwarp::cuda
