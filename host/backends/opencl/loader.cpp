#include "backends/opencl/loader.hpp"

#include "backends/backend.hpp"
#include "backends/gpu.hpp"

namespace pairwarp::opencl {
namespace {

#ifdef __APPLE__
constexpr const char* loader_file = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#else
constexpr const char* loader_file = "libOpenCL.so.1";
#endif

Api load() {
    const DriverLibrary library(
        loader_file,
        "no OpenCL loader was found: install ocl-icd-libopencl1, and your GPU's OpenCL driver");
    Api functions;
#define PAIRWARP_LOOK_UP(name, signature) library.look_up(functions.name, #name);
    PAIRWARP_OPENCL_FUNCTIONS(PAIRWARP_LOOK_UP)
    return functions;
}

using Loaded = LoadedDriver<Api, load>;

template <class Handle>
void release(Function<Int(Handle)> Api::* function, Handle object) noexcept {
    if (const Api* functions = api_if_ours()) {
        (functions->*function)(object);
    }
}

} // namespace

const Api& api() {
    return Loaded::get();
}

const Api* api_if_ours() noexcept {
    return Loaded::if_ours();
}

void check(Int result, std::string_view action, Phase phase) {
    if (result == SUCCESS) {
        return;
    }
    const std::string failure = "OpenCL failed to " + std::string(action) + ": ";
    const std::string code = "error " + std::to_string(result);
    if (result == MEM_OBJECT_ALLOCATION_FAILURE || result == OUT_OF_HOST_MEMORY ||
        result == INVALID_BUFFER_SIZE ||
        (result == OUT_OF_RESOURCES && phase == Phase::allocating)) {
        throw OutOfMemory(failure + "out of memory (" + code + ")");
    }
    if (result == OUT_OF_RESOURCES) {
        throw DeviceError(failure + "the device hung, or a kernel needs more than it has (" + code +
                          ")");
    }
    throw DeviceError(failure + code);
}

void Release::operator()(Context object) const noexcept {
    release(&Api::clReleaseContext, object);
}

void Release::operator()(Queue object) const noexcept {
    release(&Api::clReleaseCommandQueue, object);
}

void Release::operator()(Memory object) const noexcept {
    release(&Api::clReleaseMemObject, object);
}

void Release::operator()(Program object) const noexcept {
    release(&Api::clReleaseProgram, object);
}

void Release::operator()(Kernel object) const noexcept {
    release(&Api::clReleaseKernel, object);
}

void Release::operator()(Event object) const noexcept {
    release(&Api::clReleaseEvent, object);
}

} // namespace pairwarp::opencl
