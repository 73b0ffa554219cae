// The macro-program: the modified Tate pairing on y^2 = x^3 - x - 1 over F_q, with q = 3^485.
#pragma once

#include "reference/coprocessor/program.hpp"

namespace pairwarp::reference::coprocessor {

/// The inputs are x and y of P, then of Q: finite points of order l. The outputs are the
/// coefficients of 1, s, z, sz, z^2 and sz^2. The microcode is scheduled for D, in [1, 97].
Program tate_program(unsigned digits_per_cycle);

} // namespace pairwarp::reference::coprocessor
