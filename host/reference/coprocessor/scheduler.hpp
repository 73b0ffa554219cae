// From a dataflow to microcode: a cycle for each operation, and a path for each operand.
#pragma once

#include "reference/coprocessor/dataflow.hpp"

namespace pairwarp::reference::coprocessor {

/// Places the operations in order, each in the first cycle that its unit, its operands and the
/// ports allow. An operand takes a feedback path if it can, and a result is written only if it is
/// still needed when its unit moves on. D is in [1, 97].
///
/// Throws IllegalProgram if the temporaries do not suffice. The machine trusts none of this, and
/// checks every cycle as it runs.
std::vector<MicroInstruction> schedule(const Dataflow& dataflow, unsigned digits_per_cycle);

} // namespace pairwarp::reference::coprocessor
