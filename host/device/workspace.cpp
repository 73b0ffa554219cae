#include "device/workspace.hpp"

#include "abi.h"
#include "pairwarp/errors.hpp"

#include <algorithm>

namespace pairwarp {

static_assert(Status{STATUS_VALID} == Status::valid &&
              Status{STATUS_MISMATCH} == Status::mismatch &&
              Status{STATUS_BAD_ENCODING} == Status::bad_encoding &&
              Status{STATUS_NOT_ON_CURVE} == Status::not_on_curve &&
              Status{STATUS_NOT_IN_SUBGROUP} == Status::not_in_subgroup &&
              Status{STATUS_INFINITY} == Status::infinity);

Buffer Workspace::allocate(std::size_t size) {
    Buffer buffer(queue_.arena(), size);
    queue_.stream().clear(buffer.address(), std::max<std::size_t>(size, 1));
    return buffer;
}

Array Workspace::allocate_array(std::size_t rows, std::size_t elements) {
    return {allocate(std::max<std::size_t>(rows, 1) * elements * curve_.stored_bytes), rows,
            static_cast<std::uint32_t>(elements)};
}

Buffer Workspace::upload(std::size_t size, const Fill& fill) {
    Buffer buffer = allocate(size);
    if (size > 0) {
        queue_.stream().upload(buffer.address(), size, fill);
    }
    return buffer;
}

Buffer Workspace::upload(Bytes bytes) {
    // GCC 12 compiles std::ranges::copy to a loop over single bytes here.
    return upload(bytes.size(),
                  [bytes](auto to) { std::copy_n(bytes.data(), bytes.size(), to.data()); });
}

Buffer Workspace::upload(const Indices& indices) {
    return upload({reinterpret_cast<const std::uint8_t*>(indices.data()),
                   indices.size() * sizeof(std::uint32_t)});
}

void Workspace::copy(const Array& to, std::size_t first, const Array& from) {
    const std::size_t row_bytes = to.elements * curve_.stored_bytes;
    if (from.rows > 0) {
        queue_.stream().copy(to.buffer.address(), first * row_bytes, from.buffer.address(),
                             from.rows * row_bytes);
    }
}

void Workspace::download(std::span<std::uint8_t> bytes, const Buffer& buffer, std::size_t offset) {
    if (!bytes.empty()) {
        queue_.stream().download(bytes, buffer.address(), offset);
    }
}

std::vector<Status> Workspace::download_statuses(const Buffer& buffer, std::size_t rows) {
    std::vector<Status> statuses(rows);
    download({reinterpret_cast<std::uint8_t*>(statuses.data()), rows}, buffer);
    if (std::ranges::any_of(statuses, [](Status status) {
            return status < Status::valid || status > Status::infinity ||
                   status == Status::bad_length;
        })) {
        report_fault("a kernel left a row unwritten");
    }
    return statuses;
}

void Workspace::report_fault(std::string_view symptom) const {
    throw DeviceError(device().id + " is faulty: " + std::string(symptom));
}

void Workspace::submit(std::string_view module, Grid grid, std::string_view kernel,
                       std::span<const KernelArgument> arguments) {
    const std::string name = std::string(curve_.identifier) + "_" + std::string(module);
    queue_.stream().launch({name, kernel, grid.threads, arguments, cancelled_, grid.shared_bytes});
    if (cancelled_) { // the kernel may have stopped early, so nothing may read its results
        throw Cancelled{};
    }
}

} // namespace pairwarp
