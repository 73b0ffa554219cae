// Our declarations of OpenCL equal Khronos's. The test is that this compiles.
#define CL_TARGET_OPENCL_VERSION 120
#include "backends/opencl/api.hpp"

#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <type_traits>
#include <utility>

namespace ours = pairwarp::opencl;

#define SAME_VALUE(type, name, value) static_assert(std::cmp_equal(ours::name, CL_##name));
PAIRWARP_OPENCL_CONSTANTS(SAME_VALUE)

#define SAME_TYPE(name, signature)                                                                 \
    static_assert(std::is_same_v<decltype(ours::Api::name), decltype(&::name)>);
PAIRWARP_OPENCL_FUNCTIONS(SAME_TYPE)

int main() {}
