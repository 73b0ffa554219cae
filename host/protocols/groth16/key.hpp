// What a Groth16 verification key must be, before any proof is checked against it.
#pragma once

#include "pairwarp/proofs.hpp"
#include "stages/byte_rows.hpp"

namespace pairwarp {

/// Points of their groups, in the "affine" encoding.
struct CheckedKey {
    Encoded alpha;
    Matrix ic;
    Encoded negated_beta_gamma_delta;

    [[nodiscard]] std::size_t inputs() const { return ic.rows - 1; }
};

/// The key's `ic` must not be empty. Throws InvalidPointError for a bad point, and
/// std::invalid_argument for a key that is plainly unsound, unless it is allowed to be.
CheckedKey check_key(const Curve& curve, const Groth16Key& key);

} // namespace pairwarp
