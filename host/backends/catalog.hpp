// The compiled kernels that a library carries.
#pragma once

#include "targets/cpu_kernel.hpp"

#include <span>
#include <string_view>

namespace pairwarp {

/// One source file of kernels, built for one curve and one target.
struct Module {
    std::string_view target;    ///< "ifma", "adx", "portable" or "cuda"
    std::string_view name;      ///< such as "bls12_381_thread"
    std::string_view needs;     ///< the CPU extension that it uses: "ifma", "adx" or none
    const CpuKernel* kernels;   ///< for a CPU target
    const unsigned char* image; ///< for CUDA: a fat binary
};

using Catalog = std::span<const Module>;

/// Defined by the build: see cmake/Kernels.cmake.
Catalog product_modules();

} // namespace pairwarp
