// The rows of the papers' tables of costs, measured by running each step once.
#pragma once

#include "reference/bn/fp2.hpp"
#include "reference/bn/options.hpp"
#include "reference/engine_curve.hpp"

namespace pairwarp::reference::bn {

/// The operations that each step counts, by the step's name. "pairing" is "miller_loop" and
/// "final_exponentiation" together. With the hard part of Fuentes-Castaneda et al., that is a
/// power of the exact value, and "exact_root" is what undoes it.
std::map<std::string, Counts> step_costs(const EngineCurve& curve, const Tower& tower,
                                         const Options& options);

} // namespace pairwarp::reference::bn
