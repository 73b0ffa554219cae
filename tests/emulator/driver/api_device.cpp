// The driver API: initialization and devices.
#include "driver/call.hpp"

#include <cstdio>
#include <cstring>

using namespace emulator;

namespace {

/// An attribute that is not here is refused.
int attribute_value(const Settings& settings, CUdevice_attribute attribute, CUdevice device) {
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
        return clock_kilohertz;
    case CU_DEVICE_ATTRIBUTE_WARP_SIZE:
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR:
        return 32;
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X:
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y:
        return max_block[0];
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z:
        return max_block[2];
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X:
        return max_grid[0];
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y:
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z:
        return max_grid[1];
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR:
        return 2048;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK:
        return default_shared_bytes;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR:
        return max_shared_bytes;
    case CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY:
    case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK:
    case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR:
        return 64 * 1024;
    case CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE:
        return 50 * 1024 * 1024;
    case CU_DEVICE_ATTRIBUTE_PCI_BUS_ID:
        return 1 + device;
    case CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING:
    case CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY:
    case CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS:
    case CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT:
        return 1;
    case CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID:
    case CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID:
    case CU_DEVICE_ATTRIBUTE_INTEGRATED:
    case CU_DEVICE_ATTRIBUTE_COMPUTE_MODE:
    case CU_DEVICE_ATTRIBUTE_ECC_ENABLED:
        return 0;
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

CUresult cuDeviceGetUuid(CUuuid* uuid, CUdevice dev) {
    return enter(__func__, [&](Call& call) {
        call.device(dev);
        std::memcpy(output(uuid).bytes, "emulated device", sizeof uuid->bytes);
        uuid->bytes[sizeof uuid->bytes - 1] = static_cast<char>(dev);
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
        output(pi) = attribute_value(call.driver.settings, attrib, dev);
    });
}
