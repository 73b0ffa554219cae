// Which rows of a chunk satisfy their pairing equation, for little more than a Miller loop each.
#pragma once

#include "batch/equation_rows.hpp"

namespace pairwarp {

/// The rows whose equation fails, ascending, without the canaries. Row i takes randomizer i.
///
/// A row that holds is never listed. One that fails is missed with a chance of 2^-security_bits
/// for each level of the search, over the randomizers' seed.
Indices failing_rows(Workspace& work, const EquationRows& equations, Randomizers& randomizers);

} // namespace pairwarp
