// The sequencer, which runs a macro-program on the datapath.
//
// Routines do not overlap. The next call is fetched while a routine runs, so it costs no cycle.
// The jump that ends each turn of a loop costs one.
#pragma once

#include "reference/coprocessor/datapath.hpp"

#include <utility>

namespace pairwarp::reference::coprocessor {

/// The cycles of each phase, in the program's order.
using Phases = std::vector<std::pair<std::string, std::uint64_t>>;

struct Execution {
    std::vector<Element> outputs;
    Usage usage;
    Phases phases;
};

/// Runs a program on a new machine, with D in [1, 97] and a value for each of its inputs. If it
/// breaks a rule, throws an IllegalProgram that names the rule, the routine and the cycle.
Execution execute(const Program& program, unsigned digits_per_cycle,
                  const std::vector<Element>& inputs);

} // namespace pairwarp::reference::coprocessor
