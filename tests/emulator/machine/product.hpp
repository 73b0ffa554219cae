// The two halves of a multiply-add as one instruction. Most of a pairing's time is spent here.
#pragma once

#include "machine/program.hpp"

namespace emulator {

/// Merges `high` into `low`, the instruction before it, if they are `mad{c}.lo.cc` and
/// `madc.hi{.cc}.u32`, or `mul.lo` and `mul.hi.u32`, of the same 32-bit factors.
///
/// `unused` is a slot that nothing reads. Returns whether `low` now does the work of both.
bool fuse_product(Instruction& low, const Instruction& high, Slot unused);

} // namespace emulator
