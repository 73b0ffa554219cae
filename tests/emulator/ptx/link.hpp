// Joins the functions of a module.
#pragma once

#include "machine/program.hpp"

namespace emulator {

/// For one block, static and dynamic together, unless the host asks for more of the dynamic kind.
constexpr u64 max_shared_bytes = 48 * 1024;

/// Gives each function rows above those of all that it calls, and totals its stack and shared
/// memory. Refuses recursion, calls that do not match their callee, and too much static memory.
void link(Program& program);

/// The shared memory that a linked kernel declares with a size.
u64 static_shared_bytes(const Function& kernel);

} // namespace emulator
