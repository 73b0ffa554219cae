// The keys, or the messages, of each signed row.
#pragma once

#include "stages/byte_rows.hpp"

#include <ranges>

namespace pairwarp {

/// The lists of a chunk's rows. One that cannot be read is empty here.
struct ChunkLists {
    ByteRows values;
    Indices offsets;
    std::vector<Status> statuses; ///< why a list cannot be read, or Status::valid

    /// The positions of a row's values.
    [[nodiscard]] auto of(std::uint32_t row) const {
        return std::views::iota(offsets[row], offsets[row + 1]);
    }
};

/// A list for each row: a column's one value, or a ragged column's list.
class Lists {
public:
    Lists(const Column& column) : lists_{column, {}} {}
    Lists(const Ragged& ragged) : lists_(ragged) {}

    [[nodiscard]] const Column& values() const { return lists_.values; }

    /// Why a row's list cannot be read, or Status::valid.
    [[nodiscard]] Status status(std::size_t row) const;

    /// Of a row's values: zero if its list cannot be read.
    [[nodiscard]] std::size_t size(std::size_t row) const;
    [[nodiscard]] std::size_t bytes(std::size_t row) const;

    /// The rows from `begin` on, one for each of `statuses`. Only those that are valid are read.
    [[nodiscard]] ChunkLists chunk(std::size_t begin, std::vector<Status> statuses) const;

private:
    [[nodiscard]] std::size_t first(std::size_t row) const {
        return lists_.offsets.empty() ? row : lists_.offsets[row];
    }

    Ragged lists_; ///< with no offsets for a plain column
};

} // namespace pairwarp
