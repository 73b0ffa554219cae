// NVIDIA's driver, loaded on first use, so that the library also runs where there is none.
#pragma once

#include "backends/gpu.hpp"

#include <cuda.h>

namespace pairwarp::cuda {

// cuda.h turns some of these names into versioned ones, such as cuMemAlloc_v2. They are looked up
// after that expansion, so each pointer has the version that its declaration describes.
// clang-format off
#define PAIRWARP_DRIVER_FUNCTIONS(X)                                                               \
    X(cuInit) X(cuDriverGetVersion) X(cuGetErrorName)                                              \
    X(cuGetErrorString) X(cuDeviceGetCount) X(cuDeviceGet)                                         \
    X(cuDeviceGetName) X(cuDeviceGetAttribute) X(cuDevicePrimaryCtxRetain)                         \
    X(cuDevicePrimaryCtxRelease) X(cuCtxPushCurrent) X(cuCtxPopCurrent)                            \
    X(cuModuleLoadData) X(cuModuleUnload) X(cuModuleGetFunction)                                   \
    X(cuMemGetInfo) X(cuMemAlloc) X(cuMemFree)                                                     \
    X(cuMemAllocHost) X(cuMemFreeHost) X(cuMemsetD8Async)                                          \
    X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) X(cuStreamCreate)                                    \
    X(cuStreamDestroy) X(cuStreamSynchronize) X(cuLaunchKernel)                                    \
    X(cuMemcpyDtoDAsync) X(cuCtxGetLimit) X(cuCtxSetLimit)                                         \
    X(cuEventCreate) X(cuEventDestroy) X(cuEventRecord)                                            \
    X(cuEventSynchronize) X(cuFuncSetAttribute)
// clang-format on

// These are looked up last, so that an old driver is told its version and not a missing name.
#define PAIRWARP_NEWER_DRIVER_FUNCTIONS(X) X(cuEventElapsedTime)

struct Driver {
#define PAIRWARP_DECLARE(name)                                                                     \
    decltype(&::name) name = nullptr; // NOLINT(bugprone-macro-parentheses)
    PAIRWARP_DRIVER_FUNCTIONS(PAIRWARP_DECLARE)
    PAIRWARP_NEWER_DRIVER_FUNCTIONS(PAIRWARP_DECLARE)
#undef PAIRWARP_DECLARE

    int version = 0; ///< the newest CUDA that it supports: 12040 is 12.4
};

/// The driver, started. Throws NoDevice if there is none, and DeviceError if it is too old, or if
/// this is a child that was forked after its use.
const Driver& driver();

/// For destructors: the driver, or null unless this very process has started it.
const Driver* driver_if_ours() noexcept;

/// Throws a DeviceError that names the `action` and the driver's error, unless all went well.
void check(CUresult result, std::string_view action);

/// Of the current context's GPU, in bytes.
std::size_t free_memory();

/// Makes a context current for a scope, and then restores the caller's.
class CurrentContext {
public:
    explicit CurrentContext(CUcontext context);
    ~CurrentContext();
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;

private:
    const Driver& api_ = driver();
};

/// Calls a destructor's `clean_up` with the driver, in a context. If the context is lost, so is all
/// that it held.
template <class Function>
void clean_up_in(CUcontext context, const Function& clean_up) noexcept {
    const Driver* api = driver_if_ours();
    if (api != nullptr && api->cuCtxPushCurrent(context) == CUDA_SUCCESS) {
        clean_up(*api);
        api->cuCtxPopCurrent(&context);
    }
}

} // namespace pairwarp::cuda
