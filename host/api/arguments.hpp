// Checks that the public calls share.
#pragma once

#include "pairwarp/column.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace pairwarp {

/// Throws unless the offsets cut `values` values into lists.
inline void require_offsets(std::span<const std::uint64_t> offsets, std::size_t values) {
    if (offsets.empty() || offsets.front() != 0 || offsets.back() != values ||
        !std::ranges::is_sorted(offsets)) {
        throw std::invalid_argument("offsets must start at 0, never fall, and end at the number of "
                                    "rows, which is " +
                                    std::to_string(values));
    }
}

inline std::size_t checked_rows(const Column& column) {
    return column.size();
}

inline std::size_t checked_rows(const Ragged& lists) {
    require_offsets(lists.offsets, lists.values.size());
    if (!lists.nulls.empty() && lists.nulls.size() != lists.offsets.size() - 1) {
        throw std::invalid_argument("a ragged column needs one null flag for each list");
    }
    return lists.offsets.size() - 1;
}

template <class Rows>
void require_same_length(const char* name, const Rows& column, const char* other_name,
                         const Column& other_column) {
    if (const std::size_t rows = checked_rows(column); rows != other_column.size()) {
        throw std::invalid_argument(std::string("columns differ in length: ") + name + " has " +
                                    std::to_string(rows) + " rows, and " + other_name + " has " +
                                    std::to_string(other_column.size()));
    }
}

} // namespace pairwarp
