// The ciphersuites of the IETF's BLS signature draft and those on BN254, and what each one signs.
#pragma once

#include "pairwarp/verifier.hpp"
#include "stages/hashing.hpp"

namespace pairwarp {

/// How one kind of row is signed: a suite's messages, or its proofs of possession.
struct Signing {
    const Curve& curve;
    Group signature_group;
    bool prefixes_key; ///< whether the compressed key's bytes are hashed before the message's
    std::vector<std::uint8_t> tag;
    std::uint32_t format; ///< in which keys and signatures are read
    std::uint32_t written_format;
    Hasher hasher;
    bool needs_distinct_messages = false; ///< within an aggregate

    [[nodiscard]] Group key_group() const { return other(signature_group); }
};

struct Suite {
    std::string name; ///< never an alias
    Signing messages;
    std::optional<Signing> proofs; ///< a proof is a signature on the key and an empty message
    bool sums_keys;                ///< whether it has fast aggregation
    std::uint32_t security_bits;
};

/// Throws std::invalid_argument for an unknown scheme or bad options.
Suite make_suite(std::string_view scheme, const VerifierOptions& options);

} // namespace pairwarp
