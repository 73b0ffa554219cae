// A chunk's input, while it is still on the host.
#pragma once

#include "pipelines/workspace.hpp"

#include <algorithm>
#include <optional>

namespace pairwarp {

/// A chunk's rows of a column. A null is nullopt.
using Cells = std::vector<std::optional<Bytes>>;

inline std::optional<Bytes> cell_of(const Column& column, std::size_t row) {
    return column.is_null(row) ? std::nullopt : std::optional(column[row]);
}

/// Bytes that are owned, where `Bytes` are only viewed.
using Encoded = std::vector<std::uint8_t>;

template <class Item>
std::vector<Item> joined(std::vector<Item> first, const std::vector<Item>& second) {
    std::ranges::copy(second, std::back_inserter(first));
    return first;
}

Cells cells_of(const Column& column, std::size_t begin, std::size_t end);

/// Cells of `width` bytes, back to back, with zeros for any other cell.
std::vector<std::uint8_t> pack(const Cells& cells, std::size_t width);

/// Overrides the statuses of the cells that pack() left out.
void mark_misfits(std::vector<Status>& statuses, const Cells& cells, std::size_t width);

/// Equal rows, gathered into classes that are numbered in order of appearance.
struct Classes {
    Indices first_rows; ///< of each class
    Indices of_row;     ///< each row's class
};

Classes classes_of(const std::vector<std::uint64_t>& numbers);

/// The same for cells, which are equal only if every byte is.
struct Distinct {
    Cells values;
    Indices of_row;
};

Distinct distinct(const Cells& cells);

} // namespace pairwarp
