// KZG proofs on BLS12-381, from bytes to verdicts.
#pragma once

#include "operations/checks.hpp"
#include "pairwarp/proofs.hpp"

namespace pairwarp {

/// Throws InvalidPointError for a bad `tau_g2`. Without one, and in the others, it is Ethereum's.
Result verify_kzg(const CheckCall& call, std::optional<Bytes> tau_g2, const KzgOpenings& openings);

Result verify_blobs(const CheckCall& call, const KzgBlobs& blobs);

Result verify_cells(const CheckCall& call, const KzgCells& cells);

} // namespace pairwarp
