// Jobs that reduce each group of rows to one value, however large the group is.
#pragma once

#include "scheduling/scheduler.hpp"

namespace pairwarp {

/// Group i is the rows [start(i), start(i + 1)).
class Grouping {
public:
    /// A view of offsets that the caller has checked.
    explicit Grouping(std::span<const std::uint64_t> offsets)
        : offsets_(offsets), size_(offsets.size() - 1) {}

    /// Each row is a group.
    explicit Grouping(std::size_t rows) : size_(rows) {}

    [[nodiscard]] bool is_row_by_row() const { return offsets_.empty(); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t start(std::size_t group) const {
        return is_row_by_row() ? group : offsets_[group];
    }
    [[nodiscard]] std::size_t rows(std::size_t group) const {
        return start(group + 1) - start(group);
    }

    /// The rows in each of the groups [begin, end).
    [[nodiscard]] Indices sizes(std::size_t begin, std::size_t end) const;

    /// For a Job whose items are the groups. Empty if they are single rows.
    [[nodiscard]] Weigh weigh() const;

private:
    std::span<const std::uint64_t> offsets_;
    std::size_t size_;
};

struct Reduced {
    Result rows;   ///< each row's first fault, or Status::valid
    Matrix groups; ///< the result of one that has a bad row means nothing
};

/// One run over groups that each fit a chunk.
struct Pass {
    const Matrix* partial; ///< the results of the pass before, which are its rows; or else null
    Grouping groups;
    bool is_last;
    const Progress& progress;
};

using RunPass = std::function<Reduced(const Pass&)>;

/// Groups of over `longest` rows, which is at least two, are cut into pieces. The pieces' results
/// come back to the host, and are the rows of another pass. With `trusts_rows`, they may be bad.
Reduced reduce_groups(Grouping groups, std::size_t longest, bool trusts_rows, const RunPass& run,
                      const Progress& progress);

} // namespace pairwarp
