// The part of OpenCL 1.2 that we use, declared from the specification so that the build needs no
// OpenCL headers. A test compares it with Khronos's.
#pragma once

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier): the specification's own names
struct _cl_platform_id;
struct _cl_device_id;
struct _cl_context;
struct _cl_command_queue;
struct _cl_mem;
struct _cl_program;
struct _cl_kernel;
struct _cl_event;
// NOLINTEND(bugprone-reserved-identifier)

namespace pairwarp::opencl {

using Platform = _cl_platform_id*;
using DeviceId = _cl_device_id*;
using Context = _cl_context*;
using Queue = _cl_command_queue*;
using Memory = _cl_mem*;
using Program = _cl_program*;
using Kernel = _cl_kernel*;
using Event = _cl_event*;

using Int = std::int32_t;
using Uint = std::uint32_t;
using Ulong = std::uint64_t;
using Size = std::size_t;

// Each name is the specification's, without its "CL_".
#define PAIRWARP_OPENCL_CONSTANTS(X)                                                               \
    X(Int, SUCCESS, 0)                                                                             \
    X(Int, COMPLETE, 0)                                                                            \
    X(Int, MEM_OBJECT_ALLOCATION_FAILURE, -4)                                                      \
    X(Int, OUT_OF_RESOURCES, -5)                                                                   \
    X(Int, OUT_OF_HOST_MEMORY, -6)                                                                 \
    X(Int, INVALID_BUFFER_SIZE, -61)                                                               \
    X(Ulong, DEVICE_TYPE_CPU, 2)                                                                   \
    X(Ulong, DEVICE_TYPE_ALL, 0xFFFFFFFF)                                                          \
    X(Ulong, MEM_READ_WRITE, 1)                                                                    \
    X(Ulong, MEM_READ_ONLY, 4)                                                                     \
    X(Ulong, MEM_COPY_HOST_PTR, 32)                                                                \
    X(Uint, PLATFORM_VERSION, 0x0901)                                                              \
    X(Uint, DEVICE_TYPE, 0x1000)                                                                   \
    X(Uint, DEVICE_MAX_COMPUTE_UNITS, 0x1002)                                                      \
    X(Uint, DEVICE_MAX_WORK_GROUP_SIZE, 0x1004)                                                    \
    X(Uint, DEVICE_MAX_MEM_ALLOC_SIZE, 0x1010)                                                     \
    X(Uint, DEVICE_MEM_BASE_ADDR_ALIGN, 0x1019)                                                    \
    X(Uint, DEVICE_GLOBAL_MEM_SIZE, 0x101F)                                                        \
    X(Uint, DEVICE_LOCAL_MEM_SIZE, 0x1023)                                                         \
    X(Uint, DEVICE_ENDIAN_LITTLE, 0x1026)                                                          \
    X(Uint, DEVICE_AVAILABLE, 0x1027)                                                              \
    X(Uint, DEVICE_COMPILER_AVAILABLE, 0x1028)                                                     \
    X(Uint, DEVICE_NAME, 0x102B)                                                                   \
    X(Uint, DRIVER_VERSION, 0x102D)                                                                \
    X(Uint, DEVICE_PROFILE, 0x102E)                                                                \
    X(Uint, DEVICE_EXTENSIONS, 0x1030)                                                             \
    X(Uint, DEVICE_OPENCL_C_VERSION, 0x103D)                                                       \
    X(Uint, CONTEXT_PLATFORM, 0x1084)                                                              \
    X(Uint, PROGRAM_BINARY_SIZES, 0x1165)                                                          \
    X(Uint, PROGRAM_BINARIES, 0x1166)                                                              \
    X(Uint, PROGRAM_BUILD_LOG, 0x1183)                                                             \
    X(Uint, KERNEL_WORK_GROUP_SIZE, 0x11B0)                                                        \
    X(Uint, KERNEL_COMPILE_WORK_GROUP_SIZE, 0x11B1)                                                \
    X(Uint, KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 0x11B3)                                     \
    X(Uint, EVENT_COMMAND_EXECUTION_STATUS, 0x11D3)                                                \
    X(Uint, BUFFER_CREATE_TYPE_REGION, 0x1220)                                                     \
    X(Uint, DEVICE_SIMD_PER_COMPUTE_UNIT_AMD, 0x4040)                                              \
    X(Uint, DEVICE_WAVEFRONT_WIDTH_AMD, 0x4043)                                                    \
    X(Uint, DEVICE_NUM_THREADS_PER_EU_INTEL, 0x4255)

#define PAIRWARP_DECLARE(type, name, value) constexpr type name = value;
PAIRWARP_OPENCL_CONSTANTS(PAIRWARP_DECLARE)
#undef PAIRWARP_DECLARE

using ContextCallback = void (*)(const char*, const void*, Size, void*);
using ProgramCallback = void (*)(Program, void*);

#define PAIRWARP_OPENCL_FUNCTIONS(X)                                                               \
    X(clGetPlatformIDs, Int(Uint, Platform*, Uint*))                                               \
    X(clGetPlatformInfo, Int(Platform, Uint, Size, void*, Size*))                                  \
    X(clGetDeviceIDs, Int(Platform, Ulong, Uint, DeviceId*, Uint*))                                \
    X(clGetDeviceInfo, Int(DeviceId, Uint, Size, void*, Size*))                                    \
    X(clCreateContext,                                                                             \
      Context(const std::intptr_t*, Uint, const DeviceId*, ContextCallback, void*, Int*))          \
    X(clReleaseContext, Int(Context))                                                              \
    X(clCreateProgramWithSource, Program(Context, Uint, const char**, const Size*, Int*))          \
    X(clCreateProgramWithBinary,                                                                   \
      Program(Context, Uint, const DeviceId*, const Size*, const unsigned char**, Int*, Int*))     \
    X(clBuildProgram, Int(Program, Uint, const DeviceId*, const char*, ProgramCallback, void*))    \
    X(clGetProgramInfo, Int(Program, Uint, Size, void*, Size*))                                    \
    X(clGetProgramBuildInfo, Int(Program, DeviceId, Uint, Size, void*, Size*))                     \
    X(clReleaseProgram, Int(Program))                                                              \
    X(clCreateKernel, Kernel(Program, const char*, Int*))                                          \
    X(clGetKernelWorkGroupInfo, Int(Kernel, DeviceId, Uint, Size, void*, Size*))                   \
    X(clSetKernelArg, Int(Kernel, Uint, Size, const void*))                                        \
    X(clReleaseKernel, Int(Kernel))                                                                \
    X(clCreateCommandQueue, Queue(Context, DeviceId, Ulong, Int*))                                 \
    X(clFlush, Int(Queue))                                                                         \
    X(clFinish, Int(Queue))                                                                        \
    X(clReleaseCommandQueue, Int(Queue))                                                           \
    X(clCreateBuffer, Memory(Context, Ulong, Size, void*, Int*))                                   \
    X(clCreateSubBuffer, Memory(Memory, Ulong, Uint, const void*, Int*))                           \
    X(clReleaseMemObject, Int(Memory))                                                             \
    X(clEnqueueCopyBuffer,                                                                         \
      Int(Queue, Memory, Memory, Size, Size, Size, Uint, const Event*, Event*))                    \
    X(clEnqueueFillBuffer,                                                                         \
      Int(Queue, Memory, const void*, Size, Size, Size, Uint, const Event*, Event*))               \
    X(clEnqueueWriteBuffer,                                                                        \
      Int(Queue, Memory, Uint, Size, Size, const void*, Uint, const Event*, Event*))               \
    X(clEnqueueReadBuffer,                                                                         \
      Int(Queue, Memory, Uint, Size, Size, void*, Uint, const Event*, Event*))                     \
    X(clEnqueueNDRangeKernel,                                                                      \
      Int(Queue, Kernel, Uint, const Size*, const Size*, const Size*, Uint, const Event*, Event*)) \
    X(clGetEventInfo, Int(Event, Uint, Size, void*, Size*))                                        \
    X(clReleaseEvent, Int(Event))

template <class Signature>
using Function = Signature*;

struct Api {
#define PAIRWARP_DECLARE(name, signature) Function<signature> name = nullptr;
    PAIRWARP_OPENCL_FUNCTIONS(PAIRWARP_DECLARE)
#undef PAIRWARP_DECLARE
};

} // namespace pairwarp::opencl
