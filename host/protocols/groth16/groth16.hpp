// Groth16 proofs under one key, from bytes to verdicts.
#pragma once

#include "operations/checks.hpp"
#include "pairwarp/proofs.hpp"

namespace pairwarp {

/// Throws what check_key() does.
Result verify_groth16(const CheckCall& call, const Groth16Key& key, const Groth16Proofs& proofs);

} // namespace pairwarp
