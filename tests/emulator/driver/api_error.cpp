// The driver API: names and descriptions of errors. These work without cuInit, and never fail by
// injection.
#include "failure.hpp"

#include <array>

namespace {

struct Description {
    CUresult code;
    const char* name;
    const char* text;
};

#define DESCRIBE(code, text)                                                                       \
    Description {                                                                                  \
        code, #code, text                                                                          \
    }
constexpr std::array descriptions{
    DESCRIBE(CUDA_SUCCESS, "no error"),
    DESCRIBE(CUDA_ERROR_INVALID_VALUE, "invalid argument"),
    DESCRIBE(CUDA_ERROR_OUT_OF_MEMORY, "out of memory"),
    DESCRIBE(CUDA_ERROR_NOT_INITIALIZED, "initialization error"),
    DESCRIBE(CUDA_ERROR_DEINITIALIZED, "driver shutting down"),
    DESCRIBE(CUDA_ERROR_STUB_LIBRARY, "CUDA driver is a stub library"),
    DESCRIBE(CUDA_ERROR_DEVICE_UNAVAILABLE, "the device is busy or unavailable"),
    DESCRIBE(CUDA_ERROR_NO_DEVICE, "no CUDA-capable device is detected"),
    DESCRIBE(CUDA_ERROR_INVALID_DEVICE, "invalid device ordinal"),
    DESCRIBE(CUDA_ERROR_INVALID_IMAGE, "device kernel image is invalid"),
    DESCRIBE(CUDA_ERROR_INVALID_CONTEXT, "invalid device context"),
    DESCRIBE(CUDA_ERROR_NO_BINARY_FOR_GPU, "no kernel image is available for the device"),
    DESCRIBE(CUDA_ERROR_ECC_UNCORRECTABLE, "uncorrectable ECC error"),
    DESCRIBE(CUDA_ERROR_INVALID_PTX, "a PTX JIT compilation failed"),
    DESCRIBE(CUDA_ERROR_JIT_COMPILER_NOT_FOUND, "PTX JIT compiler library not found"),
    DESCRIBE(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "the PTX is newer than the driver"),
    DESCRIBE(CUDA_ERROR_OPERATING_SYSTEM, "an operating system call failed"),
    DESCRIBE(CUDA_ERROR_INVALID_HANDLE, "invalid resource handle"),
    DESCRIBE(CUDA_ERROR_NOT_FOUND, "named symbol not found"),
    DESCRIBE(CUDA_ERROR_NOT_READY, "device not ready"),
    DESCRIBE(CUDA_ERROR_ILLEGAL_ADDRESS, "an illegal memory access was encountered"),
    DESCRIBE(CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, "too many resources requested for launch"),
    DESCRIBE(CUDA_ERROR_LAUNCH_TIMEOUT, "the launch timed out and was terminated"),
    DESCRIBE(CUDA_ERROR_CONTEXT_IS_DESTROYED, "context is destroyed"),
    DESCRIBE(CUDA_ERROR_HARDWARE_STACK_ERROR, "hardware stack error"),
    DESCRIBE(CUDA_ERROR_ILLEGAL_INSTRUCTION, "an illegal instruction was encountered"),
    DESCRIBE(CUDA_ERROR_MISALIGNED_ADDRESS, "misaligned address"),
    DESCRIBE(CUDA_ERROR_INVALID_ADDRESS_SPACE, "operation not supported on this address space"),
    DESCRIBE(CUDA_ERROR_INVALID_PC, "invalid program counter"),
    DESCRIBE(CUDA_ERROR_LAUNCH_FAILED, "unspecified launch failure"),
    DESCRIBE(CUDA_ERROR_NOT_PERMITTED, "operation not permitted"),
    DESCRIBE(CUDA_ERROR_NOT_SUPPORTED, "operation not supported"),
    DESCRIBE(CUDA_ERROR_SYSTEM_NOT_READY, "system not yet initialized"),
    DESCRIBE(CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, "the display driver and the CUDA driver differ"),
    DESCRIBE(CUDA_ERROR_UNKNOWN, "unknown error"),
};
#undef DESCRIBE

CUresult describe(CUresult code, const char* Description::* field, const char** result) {
    if (result == nullptr) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    *result = nullptr;
    for (const Description& description : descriptions) {
        if (description.code == code) {
            *result = description.*field;
            return CUDA_SUCCESS;
        }
    }
    return CUDA_ERROR_INVALID_VALUE;
}

} // namespace

CUresult cuGetErrorName(CUresult error, const char** pStr) {
    return describe(error, &Description::name, pStr);
}

CUresult cuGetErrorString(CUresult error, const char** pStr) {
    return describe(error, &Description::text, pStr);
}
