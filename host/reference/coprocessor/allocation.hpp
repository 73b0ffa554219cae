// Fitting a macro-program into the register file.
#pragma once

#include "reference/coprocessor/program.hpp"

namespace pairwarp::reference::coprocessor {

/// Renumbers a program that names variables freely, from 0 to `names` - 1, so that it uses the
/// machine's 32. No call's result shares a variable with its operands. Throws IllegalProgram if
/// they do not suffice.
Program allocate_variables(Program program, unsigned names);

} // namespace pairwarp::reference::coprocessor
