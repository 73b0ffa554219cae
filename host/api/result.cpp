#include "pairwarp/result.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace pairwarp {

std::string describe(Status status, Argument culprit) {
    constexpr auto meanings = std::to_array<std::string_view>({
        "no verdict",
        "valid",
        "the pairing equation does not hold",
        "wrong length",
        "bad encoding",
        "not on the curve",
        "not in the subgroup",
        "the point at infinity",
        "empty",
        "a message is repeated",
        "unknown key",
        "inconsistent",
        "unusable",
    });
    constexpr auto prefixes = std::to_array<std::string_view>({
        "",
        "pubkey: ",
        "message: ",
        "signature: ",
        "proof: ",
        "g1: ",
        "g2: ",
        "sum of pubkeys: ",
        "proof.pi_a: ",
        "proof.pi_b: ",
        "proof.pi_c: ",
        "public_inputs: ",
        "commitment: ",
        "z: ",
        "y: ",
        "calldata: ",
        "blob: ",
        "cell_index: ",
        "cell: ",
    });
    return std::string(prefixes.at(static_cast<std::size_t>(culprit))) +
           std::string(meanings.at(static_cast<std::size_t>(status)));
}

bool Result::all_valid() const {
    return !status.empty() &&
           std::ranges::all_of(status, [](Status row) { return row == Status::valid; });
}

} // namespace pairwarp
