// Sums of signatures and of keys, and signatures from threshold shares. Each gives one
// point for each list, throws std::invalid_argument for a list that is empty or null, and
// InvalidPointError for the lists that have a bad point.
#pragma once

#include "operations/checks.hpp"
#include "protocols/bls/key_store.hpp"

namespace pairwarp {

Matrix sum_signatures(const CheckCall& call, const Signing& signing, const Ragged& signatures);

/// With a `store`, the lists hold indices into it.
Matrix sum_keys(const CheckCall& call, const Signing& signing, const Ragged& keys,
                const KeyStore* store);

/// The most shares in a list. Its coefficients take the square of that many products.
constexpr std::size_t most_shares = 4096;

/// A polynomial's value at zero, from its values `shares` at `ids`. The two have the same offsets.
Matrix recover_signatures(const CheckCall& call, const Signing& signing, const Ragged& shares,
                          const Ragged& ids);

} // namespace pairwarp
