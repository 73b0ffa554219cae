// KZG proofs of evaluation under one setup, from bytes to verdicts.
#pragma once

#include "pairwarp/proofs.hpp"
#include "pipelines/proof_rows.hpp"

namespace pairwarp {

/// The curve must have Zcash's encoding. Throws InvalidPointError for a bad `tau_g2`.
Result verify_kzg(const ProofCall& call, Bytes tau_g2, const KzgOpenings& openings);

} // namespace pairwarp
