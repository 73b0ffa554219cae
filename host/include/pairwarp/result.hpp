// Verdicts, one a row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace pairwarp {

/// A row's first fault, in argument order. Zero is no member, so memory that was never written
/// cannot be read as a verdict.
enum class Status : std::uint8_t {
    valid = 1,
    mismatch, ///< well formed, but the equation fails
    bad_length,
    bad_encoding, ///< bad flag bits, a coordinate that is not below p, or a null
    not_on_curve,
    not_in_subgroup,
    infinity, ///< a public key at infinity
    empty,
    duplicate_message,
    unknown_key,
    inconsistent,
    unusable, ///< the signature holds, but its record would be refused, or would lose its funds
};

/// The argument in which a row's fault lies.
enum class Argument : std::uint8_t {
    none,
    pubkey,
    message,
    signature,
    proof,
    g1,
    g2,
    key_sum,
    pi_a,
    pi_b,
    pi_c,
    inputs,
    commitment,
    z,
    y,
    calldata,
    blob,
    cell_index,
    cell,
};

/// A short explanation, such as "signature: not in the subgroup".
std::string describe(Status status, Argument culprit);

struct Result {
    std::vector<Status> status;
    std::vector<Argument> culprit; ///< none for a valid row or a mismatch
    std::string device;            ///< what ran it: "cpu:ifma", "cuda:0", "cuda:0,cuda:1"

    /// False when there are no rows.
    [[nodiscard]] bool all_valid() const;
    [[nodiscard]] std::string reason(std::size_t row) const {
        return describe(status.at(row), culprit.at(row));
    }
};

} // namespace pairwarp
