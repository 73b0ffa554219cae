// One chunk of signed rows, from cells to verdicts.
#pragma once

#include "pipelines/key_store.hpp"

namespace pairwarp {

/// What one signature vouches for.
enum class Aggregation : std::uint8_t {
    none,        ///< a key, and its message
    of_messages, ///< keys, and a message for each
    of_keys,     ///< keys, and one message for all
};

/// Where a key lies in an array of points. That means nothing if its verdict is a fault.
struct KeySlot {
    std::uint32_t slot;
    Verdict verdict;
};

/// On a GPU, its last rows are the canaries that Verdicts expects.
struct SignedChunk {
    Aggregation aggregation;
    const KeyStore* store;

    /// The keys of all the rows: as slots if there is a store, and otherwise as bytes.
    std::vector<KeySlot> slots = {};
    Cells pubkeys = {};
    Cells messages = {};

    Indices key_offsets{0};
    Indices message_offsets{0};
    std::vector<Status> key_lists = {}; ///< the faults of each row's lists, as lists
    std::vector<Status> message_lists = {};
    Cells signatures = {};

    /// Makes a row of the keys and the messages that were added since the last.
    void end_row(Status key_list, Status message_list, std::optional<Bytes> signature) {
        key_offsets.push_back(slots.size() + pubkeys.size());
        message_offsets.push_back(messages.size());
        key_lists.push_back(key_list);
        message_lists.push_back(message_list);
        signatures.push_back(signature);
    }
};

/// Each row's first fault in argument order, or else the verdict of its equation.
Verdicts verify_chunk(Workspace& work, const Signing& signing, const SignedChunk& chunk,
                      std::uint32_t security_bits);

} // namespace pairwarp
