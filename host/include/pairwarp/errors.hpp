// What calls throw, besides std::invalid_argument for a misuse of the interface.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace pairwarp {

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A device cannot run, or failed while running. No verdict is given for any row.
class DeviceError : public Error {
public:
    using Error::Error;
};

/// Bad rows in a call that has no Result to report them in.
class InvalidPointError : public Error {
public:
    InvalidPointError(const std::string& message, std::vector<std::size_t> rows)
        : Error(message), indices(std::move(rows)) {}

    std::vector<std::size_t> indices; ///< ascending
};

} // namespace pairwarp
