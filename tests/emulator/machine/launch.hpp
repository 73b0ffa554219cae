// One run of a kernel over a grid.
#pragma once

#include "machine/memory.hpp"
#include "machine/program.hpp"

namespace emulator {

using Dimensions = std::array<u32, 3>;

struct Launch {
    std::shared_ptr<const Program> program;
    const Function* kernel = nullptr;
    Dimensions grid{};
    Dimensions block{};
    u32 dynamic_shared_bytes = 0;
    AddressSpace memory;       ///< allocations, the module's variables and the kernel's parameters
    u64 instruction_limit = 0; ///< for one warp
    bool miscompute = false;
    bool corrupt_stores = false;
};

/// Instructions count once a warp; bytes count once an active lane.
struct Work {
    u64 instructions = 0;
    u64 wide_multiplies = 0;
    u64 local_load_bytes = 0;
    u64 local_store_bytes = 0;
    u64 global_bytes = 0; ///< to and from allocations, which leaves out a module's tables
    u64 longest_warp = 0; ///< in instructions
    u64 small_launch_multiplies = 0; ///< the wide ones of launches that do not fill the device

    Work& operator+=(const Work& other);
};

/// Runs the thread blocks one after another on the calling thread. Throws a Failure that names the
/// place if the kernel does what hardware would fault on or leave undefined.
Work run(Launch& launch);

} // namespace emulator
