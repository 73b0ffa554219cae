// Index plans: which rows each lane of a kernel takes.
#pragma once

#include "abi.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace pairwarp {

using Indices = std::vector<std::uint32_t>;

/// Consecutive runs of rows, starting at row 0. None is longer than its kernel's limit, since that
/// would leave the rest out; that is why runs can be added only through append().
class Segments {
public:
    Segments() = default;
    explicit Segments(std::size_t limit) : limit_(limit) {}

    /// `rows` rows in runs that are as long as they can be while there is one for each of `lanes`
    /// lanes. None is empty. If it can, it leaves `reserved` lanes for other runs, which would
    /// otherwise start only when these end.
    static Segments spread(std::size_t rows, std::size_t lanes, std::size_t reserved = 0);

    /// `count` runs of `size` rows.
    static Segments uniform(std::size_t count, std::size_t size);

    /// Adds `count` runs of `size` rows. Throws std::logic_error if `size` is over the limit.
    void append(std::size_t count, std::size_t size);

    [[nodiscard]] std::size_t size() const { return offsets_.size() - 1; }
    [[nodiscard]] const Indices& offsets() const { return offsets_; }

    /// The runs, from the longest to the shortest.
    [[nodiscard]] Indices order() const;

private:
    std::size_t limit_ = SEGMENT_LIMIT;
    Indices offsets_{0};
};

/// One round of reducing groups of rows, each of any size, to one row a group.
struct Reduction {
    /// Cuts groups of the given sizes into runs of at most `longest` rows. An empty group gets one
    /// empty run. `limit` is the kernel's.
    Reduction(const Indices& sizes, std::size_t longest, std::size_t limit = SEGMENT_LIMIT);

    Segments segments;
    Indices remaining; ///< the runs in each group: its size in the next round
};

/// How many of `rows` rows a lane should take, where they gain by sharing one: as many as leave
/// none of `lanes` lanes idle.
std::size_t rows_per_lane(std::size_t rows, std::size_t lanes);

/// Items sorted by their keys, which are below `key_count`. Equal keys keep their order.
struct Bins {
    Bins(const Indices& keys, std::size_t key_count);

    Indices items;
    Indices sizes; ///< how many items have each key
};

/// 0, 1, ..., count - 1.
Indices all_rows(std::size_t count);

template <class T>
std::vector<T> picked(const std::vector<T>& values, const Indices& positions) {
    std::vector<T> chosen(positions.size());
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        chosen[i] = values[positions[i]];
    }
    return chosen;
}

constexpr std::size_t divide_up(std::size_t a, std::size_t b) {
    return a / b + (a % b != 0 ? 1 : 0);
}

constexpr std::size_t round_up(std::size_t a, std::size_t multiple) {
    return divide_up(a, multiple) * multiple;
}

} // namespace pairwarp
