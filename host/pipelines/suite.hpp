// The ciphersuites of the IETF's BLS signature draft, and what each one signs.
#pragma once

#include "pairwarp/verifier.hpp"
#include "pipelines/hashing.hpp"

namespace pairwarp {

/// How one kind of row is signed: a suite's messages, or its proofs of possession.
struct Signing {
    const Curve& curve;
    Group signature_group;
    bool prefixes_key; ///< whether the key's bytes are hashed before the message's
    std::vector<std::uint8_t> tag;
    bool needs_distinct_messages = false; ///< within an aggregate

    [[nodiscard]] Group key_group() const { return other(signature_group); }

    /// Adds the bytes that a signature by `key` on `message` covers.
    void append_signed_bytes(Messages& messages, Bytes key, Bytes message) const {
        messages.append(prefixes_key ? key : Bytes{}, message);
    }
};

struct Suite {
    std::string name; ///< never an alias
    Signing messages;
    std::optional<Signing> proofs; ///< a proof is a signature on the key and an empty message
    std::uint32_t security_bits;
};

/// Throws std::invalid_argument for an unknown scheme or bad options.
Suite make_suite(std::string_view scheme, const VerifierOptions& options);

} // namespace pairwarp
