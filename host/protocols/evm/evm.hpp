// The EVM's pairing precompiles, from call data to verdicts.
#pragma once

#include "operations/checks.hpp"

namespace pairwarp {

/// The curve must have the "evm" encoding. Progress counts pairs, and at least one for each call.
Result check_calldata(const CheckCall& call, const Column& calldata);

} // namespace pairwarp
