// Results and exceptions of C++, turned into the C interface's outputs and outcomes.
#pragma once

#include "arguments.hpp"

#include <algorithm>
#include <cstdio>
#include <initializer_list>
#include <new>

namespace pairwarp::c {

static_assert(PAIRWARP_STATUS_VALID == static_cast<int>(Status::valid));
static_assert(PAIRWARP_STATUS_UNUSABLE == static_cast<int>(Status::unusable));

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

inline void copy(Bytes bytes, const pairwarp_output& output) {
    if (bytes.size() != output.size) {
        throw std::logic_error("a result does not have the size of its output");
    }
    std::ranges::copy(bytes, output.data);
}

inline void explain(pairwarp_error* error, const char* message) {
    if (error != nullptr) {
        std::snprintf(error->message, sizeof error->message, "%s", message);
    }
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
        explain(error, message);
        return outcome;
    };
    explain(error, "");
    try {
        return body();
    } catch (const std::invalid_argument& thrown) {
        return fail(PAIRWARP_ERROR_ARGUMENT, thrown.what());
    } catch (const InvalidPointError& thrown) {
        return fail(PAIRWARP_ERROR_ARGUMENT, thrown.what()); // of a key or a setup: no row's fault
    } catch (const Cancelled&) {
        return fail(PAIRWARP_ERROR_CANCELLED, "cancelled");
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

/// Writes the statuses of check(), which is a Result of `rows` rows.
template <typename Check>
pairwarp_outcome write_verdicts(std::size_t rows, const pairwarp_output& statuses,
                                pairwarp_error* error, const Check& check) {
    return guarded(error, {statuses}, [&] {
        expect_size(statuses, "statuses", rows);
        const Result result = check();
        copy({reinterpret_cast<const std::uint8_t*>(result.status.data()), result.status.size()},
             statuses);
        return result.all_valid() ? PAIRWARP_OK : PAIRWARP_NOT_ALL_VALID;
    });
}

/// An output, and the `count` items of `width` bytes that it must hold.
struct Values {
    pairwarp_output output;
    std::size_t count;
    std::size_t width;
};

/// Writes the Matrix of compute(handle), or marks those of the `rows` rows that prevent it.
template <typename Handle, typename Compute>
pairwarp_outcome write_values(const Handle* handle, const Values& values, std::size_t rows,
                              const pairwarp_output& statuses, pairwarp_error* error,
                              const Compute& compute) {
    return guarded(error, {values.output, statuses}, [&] {
        required(handle, "the handle");
        expect_size(values.output, "the output", values.count, values.width);
        expect_size(statuses, "statuses", rows);
        std::vector<std::uint8_t> found(rows, PAIRWARP_STATUS_VALID);
        pairwarp_outcome outcome = PAIRWARP_OK;
        try {
            copy(compute(*handle).bytes, values.output);
        } catch (const InvalidPointError& bad) {
            if (bad.indices.empty()) { // no status could report it
                throw;
            }
            for (const std::size_t row : bad.indices) {
                found.at(row) = PAIRWARP_STATUS_REFUSED;
            }
            clear(values.output);
            explain(error, bad.what());
            outcome = PAIRWARP_NOT_ALL_VALID;
        }
        copy(found, statuses);
        return outcome;
    });
}

/// Sets *handle to a copy of make(), or to NULL on an error.
template <typename Handle, typename Make>
pairwarp_outcome create(Handle** handle, pairwarp_error* error, const Make& make) {
    return guarded(error, {}, [&] {
        *required(handle, "the handle's address") = nullptr;
        *handle = new Handle(make());
        return PAIRWARP_OK;
    });
}

} // namespace pairwarp::c
