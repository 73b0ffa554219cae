// The compiled kernels that a library carries.
#pragma once

#include "pairwarp/errors.hpp"
#include "targets/cpu/kernel.hpp"

#include <span>
#include <string_view>

namespace pairwarp {

/// One source file of kernels, built for one curve and one target.
struct Module {
    std::string_view target; ///< a CPU path, such as "adx", or "cuda" or "opencl"
    std::string_view name;   ///< such as "bls12_381_thread"

    std::string_view needs = {};        ///< the CPU extension that it uses, if any, such as "ifma"
    const CpuKernel* kernels = nullptr; ///< for a CPU target

    const unsigned char* image = nullptr; ///< a fat binary for CUDA, or source text for OpenCL
    std::string_view cards = {};          ///< that a fat binary has machine code for: "80 90"

    /// For a cooperative layout on OpenCL: see kernels/targets/opencl/warp.h.
    const unsigned char* lane_tables = nullptr;
    const unsigned char* lane_tables_end = nullptr;
};

using Catalog = std::span<const Module>;

inline const Module& require_module(Catalog catalog, std::string_view target,
                                    std::string_view name) {
    for (const Module& module : catalog) {
        if (module.target == target && module.name == name) {
            return module;
        }
    }
    throw DeviceError("this build has no " + std::string(target) + " module " + std::string(name));
}

/// Defined by the build: see cmake/Kernels.cmake.
Catalog product_modules();

} // namespace pairwarp
