// Packs a function's virtual registers into few rows, so that they stay in the processor's cache.
#pragma once

#include "machine/program.hpp"

namespace emulator {

/// Renames the `virtual_registers` of a function to rows from zero, and sets `function.rows`.
void allocate_registers(Function& function, u32 virtual_registers);

/// Calls `visit(slot)` on each slot that `block` reads or writes.
template <class Visit>
void for_each_slot(Block& block, Visit visit) {
    if (block.members) {
        visit(*block.members);
    }
    for (Instruction& op : block.instructions) {
        for (u32 index = 0; index < op.inputs; ++index) {
            visit(op.in[index]);
        }
        for (u32 index = 0; index < op.outputs; ++index) {
            visit(op.out[index]);
        }
    }
    visit(block.selector);
    for (auto* slots : {&block.arguments, &block.results}) {
        for (Slot& slot : *slots) {
            visit(slot);
        }
    }
}

/// Replaces every writable slot of a function by `rename(slot)`.
template <class Rename>
void rename_slots(Function& function, Rename rename) {
    const auto visit = [&](Slot& slot) { slot = slot < 0 ? slot : rename(slot); };
    for (Block& block : function.blocks) {
        for_each_slot(block, visit);
    }
    for (auto* slots : {&function.parameters, &function.results}) {
        for (Slot& slot : *slots) {
            visit(slot);
        }
    }
}

} // namespace emulator
