// For calls that have no Result in which to report a bad row.
#pragma once

#include "pairwarp/errors.hpp"
#include "pairwarp/result.hpp"

namespace pairwarp {

/// Throws InvalidPointError if any row is bad.
inline void require_valid(const Result& rows) {
    std::vector<std::size_t> bad;
    for (std::size_t row = 0; row < rows.status.size(); ++row) {
        if (rows.status[row] != Status::valid) {
            bad.push_back(row);
        }
    }
    if (!bad.empty()) {
        std::string message = "row " + std::to_string(bad[0]) + ": " + rows.reason(bad[0]);
        if (bad.size() > 1) {
            message += " (" + std::to_string(bad.size()) + " rows are bad)";
        }
        throw InvalidPointError(message, std::move(bad));
    }
}

} // namespace pairwarp
