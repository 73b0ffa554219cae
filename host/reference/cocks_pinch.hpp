// Curves of any embedding degree, by the method of Cocks and Pinch (Ionica and Joux, Algorithm 2).
#pragma once

#include "reference/ordinary_curve.hpp"

#include <optional>

namespace pairwarp::reference {

/// Give `discriminant`, with `r` or `r_bits`; or `equation`, with `eigenvalue` or `r_bits`.
struct CocksPinchRequest {
    Integer k;
    std::optional<Integer> discriminant; ///< D or -D, for complex multiplication by sqrt(-D)
    std::optional<CharacteristicEquation> equation;
    std::optional<Integer> r, eigenvalue;
    Integer r_bits;
    Integer p_bits;              ///< p has at least this many bits, and always about twice r's
    std::optional<Integer> seed; ///< with none, r or the eigenvalue has few bits set
};

/// The same request gives the same curve. Throws std::invalid_argument with the reason if there is
/// none, or if a bounded search found none.
CurveDescription cocks_pinch(const CocksPinchRequest& request);

} // namespace pairwarp::reference
