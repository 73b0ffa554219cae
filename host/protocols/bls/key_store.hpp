// Public keys that have been checked once.
#pragma once

#include "batch/stored_points.hpp"
#include "batch/verdict.hpp"
#include "protocols/bls/suite.hpp"
#include "scheduling/scheduler.hpp"

namespace pairwarp {

/// Keys that were checked together.
struct KeyBlock {
    Result verdicts;
    Matrix affine;     ///< in the "affine" encoding. A bad key's place is held by the generator.
    Matrix compressed; ///< only where signatures cover the key's bytes
};

/// The draft's KeyValidate: decodes keys, checks their subgroup, and refuses infinity.
KeyBlock check_keys(const Scheduler& scheduler, const Signing& signing, const Column& pubkeys,
                    const Progress& progress);

/// Its keys never change, so it is safe to share between threads.
class KeyStore {
public:
    explicit KeyStore(const Signing& signing) : points_(signing.curve, signing.key_group()) {}

    /// The keys of `earlier`, and then those of `block`.
    KeyStore(const KeyStore& earlier, KeyBlock block);

    [[nodiscard]] std::size_t size() const { return starts_.back(); }
    [[nodiscard]] const StoredPoints& points() const { return points_; }

    /// The keys' verdicts, from key `first` on.
    [[nodiscard]] Result verdicts(std::size_t first) const;

    struct Found {
        Verdict verdict;
        std::uint32_t index = StoredPoints::no_point; ///< unless the key is valid
        Bytes compressed = {};                        ///< see KeyBlock
    };

    /// The key that a row of Column::indices() names.
    [[nodiscard]] Found look_up(const std::optional<Bytes>& row) const;

private:
    /// The block that holds a key, and its row there.
    [[nodiscard]] std::pair<const KeyBlock&, std::size_t> find(std::size_t index) const;
    [[nodiscard]] Verdict verdict(std::size_t index) const;

    StoredPoints points_;
    std::vector<std::shared_ptr<const KeyBlock>> blocks_; ///< without their affine points
    std::vector<std::size_t> starts_{0}; ///< each block's first key, and then the end
};

} // namespace pairwarp
