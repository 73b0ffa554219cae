// The EVM's pairing precompiles, from call data to verdicts.
#pragma once

#include "pipelines/proof_rows.hpp"

namespace pairwarp {

/// The curve must have the "evm" encoding. Progress counts pairs, and at least one for each call.
Result check_calldata(const ProofCall& call, const Column& calldata);

} // namespace pairwarp
