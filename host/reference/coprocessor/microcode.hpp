// The arithmetic of F_q = F_{3^97}[X]/(X^5 - X + 1), as dataflows for the scheduler.
// Below, a is a routine's left operand and b its right.
#pragma once

#include "reference/coprocessor/dataflow.hpp"

namespace pairwarp::reference::coprocessor::microcode {

/// 0, 1 or -1.
Dataflow constant(int value);

/// a or -a, for a sign of 1 or -1.
Dataflow copy(int sign);

/// a + 1 or a - 1.
Dataflow add_constant(int value);

/// +-a +-b, for signs of 1 or -1.
Dataflow add(int left_sign, int right_sign);

/// a b, in 12 products and 53 additions.
Dataflow multiply();

/// a / b, for b in F_{3^97} and not zero.
Dataflow divide_by_word();

/// a^(3^times).
Dataflow frobenius(unsigned times);

} // namespace pairwarp::reference::coprocessor::microcode
