// What crosses between C and C++: arguments inwards, and results and errors outwards.
#pragma once

#include "pairwarp/pairwarp.h"
#include "pairwarp/pairwarp.hpp"

#include <algorithm>
#include <cstdio>
#include <initializer_list>
#include <new>
#include <sstream>
#include <stdexcept>
#include <string>

namespace pairwarp::c {

static_assert(PAIRWARP_STATUS_VALID == static_cast<int>(Status::valid));
static_assert(PAIRWARP_STATUS_UNUSABLE == static_cast<int>(Status::unusable));

template <typename Pointer>
Pointer required(Pointer pointer, const char* name) {
    if (pointer == nullptr) {
        throw std::invalid_argument(std::string(name) + " is NULL");
    }
    return pointer;
}

/// The offsets of `count` rows or groups, of which there is one more.
inline std::span<const std::uint64_t> as_offsets(const std::uint64_t* offsets, std::size_t count) {
    return {required(offsets, "offsets"), count + 1};
}

inline Column as_column(const pairwarp_column& column, const char* name) {
    if (column.size > 0) {
        required(column.data, name);
    }
    if (column.offsets != nullptr) {
        return Column::variable({column.data, column.size},
                                as_offsets(column.offsets, column.rows));
    }
    const std::size_t width = column.rows == 0 ? 0 : column.size / column.rows;
    if (width * column.rows != column.size) {
        throw std::invalid_argument(std::string(name) + ": " + std::to_string(column.size) +
                                    " bytes are not " + std::to_string(column.rows) +
                                    " equal rows");
    }
    return Column::fixed(column.data, column.rows, width);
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

/// Throws unless `output` holds exactly `count` items of `width` bytes, which is not zero.
inline void expect_size(const pairwarp_output& output, const char* name, std::size_t count,
                        std::size_t width = 1) {
    if (output.size / width != count || output.size % width != 0) {
        throw std::invalid_argument(std::string(name) + " must have " +
                                    std::to_string(count * width) + " bytes, not " +
                                    std::to_string(output.size));
    }
    if (count > 0) {
        required(output.data, name);
    }
}

inline pairwarp_outcome deliver(const Result& result, const pairwarp_output& statuses) {
    std::ranges::transform(result.status, statuses.data,
                           [](Status status) { return static_cast<std::uint8_t>(status); });
    return result.all_valid() ? PAIRWARP_OK : PAIRWARP_NOT_ALL_VALID;
}

inline void clear(const pairwarp_output& output) {
    if (output.data != nullptr) {
        std::fill_n(output.data, output.size, 0);
    }
}

/// Returns body(). If that throws, zeroes `outputs` and returns the matching error instead.
template <typename Body>
pairwarp_outcome guarded(pairwarp_error* error, std::initializer_list<pairwarp_output> outputs,
                         const Body& body) noexcept {
    const auto fail = [&](pairwarp_outcome outcome, const char* message) {
        std::ranges::for_each(outputs, clear);
        if (error != nullptr) {
            std::snprintf(error->message, sizeof error->message, "%s", message);
        }
        return outcome;
    };
    if (error != nullptr) {
        error->message[0] = '\0';
    }
    try {
        return body();
    } catch (const std::invalid_argument& thrown) {
        return fail(PAIRWARP_ERROR_ARGUMENT, thrown.what());
    } catch (const DeviceError& thrown) {
        return fail(PAIRWARP_ERROR_DEVICE, thrown.what());
    } catch (const std::bad_alloc&) {
        return fail(PAIRWARP_ERROR_MEMORY, "out of memory");
    } catch (const std::exception& thrown) {
        return fail(PAIRWARP_ERROR_INTERNAL, thrown.what());
    } catch (...) {
        return fail(PAIRWARP_ERROR_INTERNAL, "an unknown exception");
    }
}

/// Sets *handle to a new Handle that holds make(), or to NULL on an error.
template <typename Handle, typename Make>
pairwarp_outcome create(Handle** handle, pairwarp_error* error, const Make& make) {
    return guarded(error, {}, [&] {
        *required(handle, "the handle's address") = nullptr;
        *handle = new Handle{make()};
        return PAIRWARP_OK;
    });
}

} // namespace pairwarp::c
