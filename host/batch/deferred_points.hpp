// Computes what deferred points stand for, where a test cannot do without them.
#pragma once

#include "batch/equation_rows.hpp"

namespace pairwarp {

/// Some named points, each of which is in `points` once.
struct Resolved {
    Array points;
    Indices rows; ///< of each name
};

Resolved g2_points(Workspace& work, const EquationRows& equations, const Indices& names);

/// One row for each name.
Array g1_points(Workspace& work, const EquationRows& equations, const Indices& names);

/// Each list's affine sum, where an addend is a name in G1 and the number of its randomizer. No
/// combination is computed: the randomizers go into their scalars.
Array randomized_combinations(Workspace& work, const EquationRows& equations, const MsmLists& lists,
                              const Randomizers& randomizers);

} // namespace pairwarp
