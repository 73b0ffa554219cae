#include "pipelines/cells.hpp"

#include <algorithm>
#include <compare>

namespace pairwarp {
namespace {

std::optional<std::string_view> text_of(const std::optional<Bytes>& cell) {
    if (!cell) {
        return std::nullopt;
    }
    return std::string_view(reinterpret_cast<const char*>(cell->data()), cell->size());
}

/// Rows are equal if their numbers are, and `compare` says so too. This sorts, because whoever
/// chooses the rows could make a hash table slow.
template <class Compare>
Classes classes_by(const std::vector<std::uint64_t>& numbers, const Compare& compare) {
    using Entry = std::pair<std::uint64_t, std::uint32_t>; // a number, and its row
    std::vector<Entry> sorted;
    sorted.reserve(numbers.size());
    for (std::uint32_t row = 0; row < numbers.size(); ++row) {
        sorted.emplace_back(numbers[row], row);
    }
    const auto precedes = [&](const Entry& a, const Entry& b) {
        return a.first != b.first ? a.first < b.first : compare(a.second, b.second) < 0;
    };
    if (!std::ranges::is_sorted(sorted, precedes)) {
        std::ranges::stable_sort(sorted, precedes);
    }

    Indices first_equal(numbers.size());
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const bool is_new = i == 0 || precedes(sorted[i - 1], sorted[i]);
        first_equal[sorted[i].second] =
            is_new ? sorted[i].second : first_equal[sorted[i - 1].second];
    }
    Classes classes{{}, Indices(numbers.size())};
    for (std::uint32_t row = 0; row < numbers.size(); ++row) {
        if (first_equal[row] == row) {
            classes.of_row[row] = classes.first_rows.size();
            classes.first_rows.push_back(row);
        } else {
            classes.of_row[row] = classes.of_row[first_equal[row]];
        }
    }
    return classes;
}

} // namespace

Cells cells_of(const Column& column, std::size_t begin, std::size_t end) {
    Cells cells;
    cells.reserve(end - begin);
    for (std::size_t row = begin; row < end; ++row) {
        cells.push_back(cell_of(column, row));
    }
    return cells;
}

std::vector<std::uint8_t> pack(const Cells& cells, std::size_t width) {
    std::vector<std::uint8_t> bytes(cells.size() * width);
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (const auto& cell = cells[row]; cell && cell->size() == width) {
            std::ranges::copy(*cell, &bytes[row * width]);
        }
    }
    return bytes;
}

void mark_misfits(std::vector<Status>& statuses, const Cells& cells, std::size_t width) {
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (const auto& cell = cells[row]; !cell) {
            statuses[row] = Status::bad_encoding;
        } else if (cell->size() != width) {
            statuses[row] = Status::bad_length;
        }
    }
}

Classes classes_of(const std::vector<std::uint64_t>& numbers) {
    return classes_by(numbers, [](std::uint32_t, std::uint32_t) { return 0; });
}

Distinct distinct(const Cells& cells) {
    std::vector<std::uint64_t> hashes;
    hashes.reserve(cells.size());
    for (const auto& cell : cells) {
        hashes.push_back(std::hash<std::optional<std::string_view>>()(text_of(cell)));
    }
    Classes classes = classes_by(hashes, [&](std::uint32_t a, std::uint32_t b) {
        return text_of(cells[a]) <=> text_of(cells[b]);
    });
    Distinct found{{}, std::move(classes.of_row)};
    for (const std::uint32_t row : classes.first_rows) {
        found.values.push_back(cells[row]);
    }
    return found;
}

} // namespace pairwarp
