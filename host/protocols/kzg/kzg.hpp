// KZG proofs of evaluation under one setup, from bytes to verdicts.
#pragma once

#include "operations/checks.hpp"
#include "pairwarp/proofs.hpp"

namespace pairwarp {

/// The curve must have Zcash's encoding. Throws InvalidPointError for a bad `tau_g2`.
Result verify_kzg(const CheckCall& call, Bytes tau_g2, const KzgOpenings& openings);

} // namespace pairwarp
