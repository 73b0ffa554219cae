// How a CPU module hands its kernels to the host.
#pragma once

namespace pairwarp {

/// A module is an array of these, ended by one with no name.
struct CpuKernel {
    const char* name;
    const unsigned* argument_sizes; ///< in bytes, ended by zero
    /// Leaves the remaining items undone once another thread sets `*stop`, atomically.
    void (*run)(const void* const* arguments, const bool* stop);
};

} // namespace pairwarp
