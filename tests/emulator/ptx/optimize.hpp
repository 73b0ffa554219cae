// Makes a function faster to interpret. Its results, faults and counts stay the same.
#pragma once

#include "machine/program.hpp"

namespace emulator {

/// Removes needless moves, fuses the halves of products, and groups instructions into runs. The
/// function must still have its `virtual_registers`.
void optimize(Function& function, u32 virtual_registers);

} // namespace emulator
