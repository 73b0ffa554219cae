// Signature verification, from bytes to verdicts.
#pragma once

#include "operations/checks.hpp"
#include "protocols/bls/key_store.hpp"
#include "protocols/bls/lists.hpp"

namespace pairwarp {

/// What one signature vouches for.
enum class Aggregation : std::uint8_t {
    none,        ///< a key, and its message
    of_messages, ///< keys, and a message for each
    of_keys,     ///< keys, and one message for all
};

/// Columns with equally many rows.
struct SignedRows {
    Lists pubkeys; ///< or indices, if there is a store
    Lists messages;
    Column signatures;
    Aggregation aggregation = Aggregation::none;
    const KeyStore* store = nullptr;
    Argument signature_name = Argument::signature; ///< what a fault in that column is blamed on
};

/// States the rows [begin, end).
void state_rows(Equations& equations, const Signing& signing, const SignedRows& rows,
                std::size_t begin, std::size_t end);

/// Each row's first fault in argument order, or else the verdict of its equation.
Result verify_rows(const CheckCall& call, const Signing& signing, const SignedRows& rows);

/// For Job::elements_per_row. The peak is a search in which every row fails.
constexpr std::size_t elements_per_signature = 160;

} // namespace pairwarp
