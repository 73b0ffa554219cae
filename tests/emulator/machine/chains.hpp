// Faster ways to run 32-bit carry chains, where most of a pairing's time is spent.
#pragma once

#include "machine/program.hpp"

namespace emulator {

/// Merges `high` into `low`, the instruction before it, if they are `mad{c}.lo.cc` and
/// `madc.hi.cc.u32` of the same factors. Returns whether `low` now does the work of both.
bool fuse_product(Instruction& low, const Instruction& high);

/// If `next` continues the chain of `previous`, a handler for a run of such instructions, which
/// keeps the carry out of memory. Null otherwise.
Handler chain_handler(const Instruction& previous, const Instruction& next);

} // namespace emulator
