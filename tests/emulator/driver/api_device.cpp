// The driver API: initialization and devices.
#include "driver/call.hpp"

#include <cstdio>

using namespace emulator;

namespace {

/// An attribute that is not here is refused.
int attribute_value(const Settings& settings, CUdevice_attribute attribute) {
    switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
        return settings.compute_capability / 10;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
        return settings.compute_capability % 10;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
        return settings.multiprocessors;
    case CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT:
        return settings.watchdog ? 1 : 0;
    case CU_DEVICE_ATTRIBUTE_CLOCK_RATE:
        return 1'700'000; // kHz
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR:
        return max_threads_per_multiprocessor;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR:
        return static_cast<int>(settings.multiprocessor_shared_bytes());
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
        return static_cast<int>(settings.block_shared_bytes());
    default:
        throw Failure(CUDA_ERROR_INVALID_VALUE,
                      "device attribute " + std::to_string(attribute) + " is not emulated");
    }
}

} // namespace

CUresult cuInit(unsigned int Flags) {
    return Call::run(__func__, Call::Kind::before_init, [&](Call& call) {
        require(Flags == 0, CUDA_ERROR_INVALID_VALUE, "the flags must be zero");
        require(call.driver.environment_is_valid, CUDA_ERROR_INVALID_VALUE,
                "a PAIRWARP_EMULATOR_ variable is bad");
        require(call.driver.settings.devices > 0, CUDA_ERROR_NO_DEVICE, "there is no device");
        Call::initialize();
    });
}

CUresult cuDriverGetVersion(int* driverVersion) {
    return Call::run(__func__, Call::Kind::before_init, [&](Call& call) {
        output(driverVersion) = call.driver.settings.driver_version;
    });
}

CUresult cuDeviceGetCount(int* count) {
    return enter(__func__, [&](Call& call) { output(count) = call.driver.settings.devices; });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
    return enter(__func__, [&](Call& call) {
        call.device(ordinal);
        output(device) = ordinal;
    });
}

CUresult cuDeviceGetName(char* name, int len, CUdevice dev) {
    return enter(__func__, [&](Call& call) {
        call.device(dev);
        require(len > 0, CUDA_ERROR_INVALID_VALUE, "there is no room for the name");
        std::snprintf(&output(name), len, "%s", "Emulated GPU");
    });
}

CUresult cuDeviceTotalMem(size_t* bytes, CUdevice dev) {
    return enter(__func__, [&](Call& call) {
        call.device(dev);
        output(bytes) = call.driver.settings.memory;
    });
}

CUresult cuDeviceGetAttribute(int* pi, CUdevice_attribute attrib, CUdevice dev) {
    return enter(__func__, [&](Call& call) {
        call.device(dev);
        output(pi) = attribute_value(call.driver.settings, attrib);
    });
}
