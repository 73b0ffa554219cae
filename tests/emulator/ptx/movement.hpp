// Decodes the instructions that move and convert data.
#pragma once

#include "ptx/builder.hpp"
#include "ptx/statement.hpp"

namespace emulator {

/// Returns false, having done nothing, if the statement is not of this kind.
bool decode_movement(Builder& builder, Statement& statement);

} // namespace emulator
