// Signatures by keys that are no secret: for samples, and for the canaries of a GPU's chunks.
#pragma once

#include "pipelines/suite.hpp"

namespace pairwarp {

struct Signed {
    std::vector<std::uint8_t> pubkeys;
    std::vector<std::uint8_t> signatures;
};

/// The keys of `secrets`, and their signatures on `messages`. For test data alone: nothing here is
/// constant-time.
Signed sign_rows(Workspace& work, const Signing& signing, Bytes secrets, const Column& messages);

/// Two rows, signed on the CPU with the secret keys 1 and 2. The second is given the first one's
/// signature, so it is invalid.
class SignedCanaries {
public:
    explicit SignedCanaries(const Signing& signing);

    [[nodiscard]] Column pubkeys() const {
        return Column::fixed(rows_.pubkeys.data(), 2, rows_.pubkeys.size() / 2);
    }
    [[nodiscard]] Bytes signature() const {
        return Bytes(rows_.signatures).first(rows_.signatures.size() / 2);
    }

    /// Not zeros, so that it is missed if the messages never reach the device.
    static constexpr std::array<std::uint8_t, 1> message{1};

private:
    Signed rows_;
};

} // namespace pairwarp
