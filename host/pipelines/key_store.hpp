// Public keys that have been checked once, and that stay on the devices which use them.
#pragma once

#include "pipelines/points.hpp"
#include "pipelines/scheduler.hpp"
#include "pipelines/suite.hpp"
#include "pipelines/verdicts.hpp"

namespace pairwarp {

/// Keys that were loaded together.
struct KeyBlock {
    Result verdicts;
    Matrix affine;     ///< in the "affine" encoding. A bad key's place is held by the generator.
    Matrix compressed; ///< only where signatures cover the key's bytes
};

/// Decodes keys, and checks their subgroup. Infinity is a fault.
KeyBlock check_keys(const Scheduler& scheduler, const Signing& signing, const Column& pubkeys,
                    const Progress& progress);

/// Its keys never change, so it is safe to share between threads. They are in numbered slots: the
/// canaries' two keys, and then the user's.
class KeyStore {
public:
    static constexpr std::uint32_t first_user_slot = 2;

    /// This keeps every index on a device within 32 bits.
    static constexpr std::size_t most_keys = std::size_t{1} << 28;

    explicit KeyStore(const Signing& signing);

    /// The keys of `earlier`, and then those of `block`.
    KeyStore(const KeyStore& earlier, KeyBlock block);

    [[nodiscard]] std::size_t slots() const { return starts_.back(); }
    [[nodiscard]] Verdict verdict(std::uint32_t slot) const;
    [[nodiscard]] Bytes compressed(std::uint32_t slot) const;

    /// The user's keys' verdicts, from key `first` on.
    [[nodiscard]] Result verdicts(std::size_t first) const;

    /// An affine point for each slot, on the workspace's device. The first call puts them there.
    [[nodiscard]] const Array& points(Workspace& work) const;

private:
    struct Resident;

    /// The block that holds a slot, and its row there.
    [[nodiscard]] std::pair<const KeyBlock&, std::size_t> find(std::size_t slot) const;
    void fill(Workspace& work, const Array& points, const Array* earlier) const;

    Group group_;
    std::vector<std::shared_ptr<const KeyBlock>> blocks_;
    std::vector<std::size_t> starts_; ///< each block's first slot, and then the end

    /// By device. One that came from an earlier store lacks the later keys.
    mutable std::map<std::string, std::shared_ptr<const Resident>> residents_;
    mutable std::mutex mutex_;
};

} // namespace pairwarp
