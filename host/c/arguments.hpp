// The C interface's arguments, checked and turned into those of C++.
#pragma once

#include "pairwarp/pairwarp.h"
#include "pairwarp/pairwarp.hpp"

#include <sstream>
#include <stdexcept>
#include <string>

namespace pairwarp::c {

template <typename Pointer>
Pointer required(Pointer pointer, const char* name) {
    if (pointer == nullptr) {
        throw std::invalid_argument(std::string(name) + " is NULL");
    }
    return pointer;
}

/// Refuses a count of rows whose offsets or indices no memory could hold.
inline std::size_t checked_count(std::size_t count) {
    if (count >= PTRDIFF_MAX / sizeof(std::uint64_t)) {
        throw std::invalid_argument("too many rows: " + std::to_string(count));
    }
    return count;
}

inline Bytes as_bytes(const pairwarp_bytes& bytes, const char* name) {
    return {bytes.size > 0 ? required(bytes.data, name) : bytes.data, bytes.size};
}

/// The offsets of `count` rows or groups, of which there is one more.
inline std::span<const std::uint64_t> as_offsets(const std::uint64_t* offsets, std::size_t count) {
    return {required(offsets, "offsets"), checked_count(count) + 1};
}

inline Column as_column(const pairwarp_column& column, const char* name) {
    const Bytes bytes = as_bytes({column.data, column.size}, name);
    if (column.offsets != nullptr) {
        return Column::variable(bytes, as_offsets(column.offsets, column.rows));
    }
    const std::size_t width = column.rows == 0 ? 0 : column.size / column.rows;
    if (width * column.rows != column.size) {
        throw std::invalid_argument(std::string(name) + ": " + std::to_string(column.size) +
                                    " bytes are not " + std::to_string(column.rows) +
                                    " equal rows");
    }
    return Column::fixed(bytes.data(), checked_count(column.rows), width);
}

inline Options as_options(const pairwarp_options* given) {
    Options options;
    if (given == nullptr) {
        return options;
    }
    if (given->device != nullptr) {
        options.devices.clear();
        std::istringstream list(given->device);
        for (std::string id; std::getline(list, id, ',');) {
            options.devices.push_back(id);
        }
    }
    if (given->layout != nullptr) {
        options.layout = given->layout;
    }
    options.threads = given->threads;
    options.max_memory = given->max_memory;
    return options;
}

inline Column as_column(const pairwarp_indices& indices, const char* name) {
    const std::size_t width = sizeof *indices.data;
    const Bytes bytes = as_bytes(
        {reinterpret_cast<const std::uint8_t*>(indices.data), checked_count(indices.count) * width},
        name);
    return Column::fixed(bytes.data(), indices.count, width);
}

inline std::optional<Column> as_optional(const pairwarp_column* column, const char* name) {
    return column != nullptr ? std::optional(as_column(*column, name)) : std::nullopt;
}

inline std::span<const std::uint64_t> as_offsets(const pairwarp_groups& groups) {
    return as_offsets(groups.offsets, groups.count);
}

template <typename Values>
Ragged as_lists(const Values& values, const pairwarp_groups& groups, const char* name) {
    return {as_column(values, name), as_offsets(groups)};
}

inline void require_flags_among(unsigned flags, unsigned allowed) {
    if ((flags & ~allowed) != 0) {
        throw std::invalid_argument("unknown flags: " + std::to_string(flags));
    }
}

inline PairingOptions as_pairing_options(unsigned flags,
                                         unsigned allowed = PAIRWARP_EXACT |
                                                            PAIRWARP_SKIP_SUBGROUP_CHECKS) {
    require_flags_among(flags, allowed);
    return {.validate = (flags & PAIRWARP_SKIP_SUBGROUP_CHECKS) == 0,
            .exact = (flags & PAIRWARP_EXACT) != 0};
}

/// Thrown through the library to end a call. No handler there takes it for a fault of its own.
struct Cancelled : std::exception {};

inline Progress as_progress(const pairwarp_progress& progress) {
    required(progress.report, "report");
    return [progress](std::size_t done, std::size_t total) {
        if (progress.report(progress.context, done, total) != 0) {
            throw Cancelled{};
        }
    };
}

} // namespace pairwarp::c
