// Refusing bad input.
#pragma once

#include <stdexcept>
#include <string>

namespace pairwarp::reference {

/// Throws std::invalid_argument, which is Python's ValueError, unless the condition holds.
inline void require(bool condition, const std::string& otherwise) {
    if (!condition) {
        throw std::invalid_argument(otherwise);
    }
}

} // namespace pairwarp::reference
