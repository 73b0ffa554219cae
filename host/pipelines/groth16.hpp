// Groth16 proofs under one key, from bytes to verdicts.
#pragma once

#include "pairwarp/proofs.hpp"
#include "pipelines/proof_rows.hpp"

namespace pairwarp {

/// The key's `ic` must not be empty. Throws InvalidPointError for a bad point of the key.
Result verify_groth16(const ProofCall& call, const Groth16Key& key, const Groth16Proofs& proofs);

} // namespace pairwarp
