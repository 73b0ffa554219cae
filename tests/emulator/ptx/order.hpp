// Puts a function's blocks in the order that makes divergent lanes meet again.
#pragma once

#include "machine/program.hpp"

namespace emulator {

/// Whether lanes that reach the block end at once.
inline bool is_bare_exit(const Block& block) {
    return block.ending == Block::Ending::exit && block.instructions.empty() && !block.members;
}

/// Places each block before those that it leads to, and each loop before its exits, except that
/// bare exits follow the entry: lanes that end should not keep the rest of the warp divergent.
/// Drops the blocks that do nothing or cannot be reached.
void order_blocks(Function& function);

} // namespace emulator
