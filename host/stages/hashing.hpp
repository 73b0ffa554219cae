// Hashing to the groups: RFC 9380's random-oracle suites, and on BN254 a search for an x.
#pragma once

#include "stages/byte_rows.hpp"

namespace pairwarp {

/// Whether each message can be hashed. The kernels count bytes in 32 bits, so the limit is 1 GiB.
std::vector<Status> message_statuses(const ByteRows& messages);

/// A chunk's messages, back to back.
class Messages {
public:
    Messages() = default;

    /// Each message is a row of `prefixes`, and then the row of `bodies`. A body that cannot be
    /// hashed counts as empty.
    Messages(const ByteRows& prefixes, const ByteRows& bodies);

    /// Adds the message prefix || body.
    void append(Bytes prefix, Bytes body);

    [[nodiscard]] std::size_t size() const { return offsets_.size() - 1; }
    [[nodiscard]] Bytes bytes() const { return bytes_; }
    [[nodiscard]] const Indices& offsets() const { return offsets_; }

private:
    std::vector<std::uint8_t> bytes_;
    Indices offsets_{0};
};

/// The same, with each message once.
struct DistinctMessages {
    DistinctMessages(const ByteRows& prefixes, const ByteRows& bodies);

    Messages messages;
    Indices of_row;               ///< each row's message
    std::vector<Status> statuses; ///< of each row's body
};

/// Throws std::invalid_argument for a tag that is empty, as the RFC forbids, or absurdly long.
void check_tag(Bytes tag, std::string_view name);

/// The last two are for BN254's G1 alone.
enum class Hasher : std::uint8_t {
    sha256,
    keccak,
    increment, ///< no tag, and no hash: the message is the first x to try
};

/// The length of a message for Hasher::increment. Any other counts as zero.
constexpr std::size_t increment_message_bytes = 32;

/// 32 bytes for each message.
Encoded keccak_digests(Workspace& work, const Messages& messages);

/// expand_message_xmd: `digests` times 32 bytes a message, held as 32-bit words.
Buffer expand_messages(Workspace& work, const Messages& messages, Bytes tag, std::uint32_t digests,
                       Hasher hasher = Hasher::sha256);

enum class Cofactor : std::uint8_t { clear, keep };

/// Affine points of the subgroup, or with Cofactor::keep, of its curve.
Array hash_to_group(Workspace& work, Group group, const Messages& messages, Bytes tag,
                    Cofactor cofactor = Cofactor::clear, Hasher hasher = Hasher::sha256);

/// The middle of that: from expanded messages to projective points of the curve.
Array map_to_curve(Workspace& work, Group group, const Buffer& uniform, std::size_t rows);

/// Its last step: from affine or projective points of the curve to affine points of the subgroup.
Array clear_cofactors(Workspace& work, Group group, const Array& points);

} // namespace pairwarp
