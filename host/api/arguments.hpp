// Checks that the public calls share.
#pragma once

#include "pairwarp/column.hpp"

#include <stdexcept>
#include <string>

namespace pairwarp {

inline void require_same_length(const char* name, const Column& column, const char* other_name,
                                const Column& other_column) {
    if (column.size() != other_column.size()) {
        throw std::invalid_argument(std::string("columns differ in length: ") + name + " has " +
                                    std::to_string(column.size()) + " rows, and " + other_name +
                                    " has " + std::to_string(other_column.size()));
    }
}

} // namespace pairwarp
