// All that a pipeline asks of a device. A backend knows no cryptography.
#pragma once

#include "pairwarp/column.hpp"
#include "pairwarp/errors.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace pairwarp {

/// Names an allocation. It is as wide as the device's pointers, and is passed to kernels as it is.
using Address = std::uintptr_t;

struct KernelArgument {
    const void* value;
    std::size_t size;
};

struct Launch {
    std::string_view module;
    std::string_view kernel;
    std::size_t threads; ///< at least this many start, on a device that has threads
    std::span<const KernelArgument> arguments;
    const std::atomic<bool>& cancelled; ///< once this is set, a device may leave the work undone
};

/// A device had too little memory. Less work at a time may fit.
class OutOfMemory : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// A queue of work that runs in order. It serves one host thread at a time. Any failure is a
/// DeviceError, which may come as late as the next download; the stream is then of no further use.
class Stream {
public:
    virtual ~Stream() = default;

    /// More than zero bytes, cleared, and aligned for any kernel.
    virtual Address allocate(std::size_t size) = 0;

    /// Gives memory back. Work that is already queued may still use it.
    virtual void release(Address address) noexcept = 0;

    /// Queues a copy. `source` may change as soon as this returns.
    virtual void upload(Address destination, Bytes source) = 0;

    virtual void launch(const Launch& launch) = 0;

    /// Waits for all queued work, and copies.
    virtual void download(std::span<std::uint8_t> destination, Address source) = 0;
};

struct DeviceTraits {
    std::string id;        ///< such as "cpu:ifma" or "cuda:0"
    std::string model;     ///< equal for devices that run alike: the same hardware and driver
    bool is_gpu = false;   ///< whether it is behind a driver, as an OpenCL device is even on a CPU
    bool has_warps = true; ///< whether a cooperative layout could ever be its fastest
    std::size_t granule = 1;    ///< items that run in lockstep: fewer cost just as much
    std::size_t lanes = 1;      ///< items that fill the device, or one core of a CPU
    std::size_t chunk_rows = 1; ///< the rows that a stream does best to take at a time
    std::size_t memory = 0;     ///< bytes that a call may use unless it is told otherwise
};

/// Safe to share between threads. It must outlive its streams. Live devices with one id share their
/// memory: once a stream has waited, any of their streams may read what it wrote.
class Device : public std::enable_shared_from_this<Device> {
public:
    virtual ~Device() = default;

    [[nodiscard]] virtual const DeviceTraits& traits() const = 0;

    /// The stream may keep released memory for reuse, while it holds under `memory` bytes in all.
    [[nodiscard]] virtual std::unique_ptr<Stream> open_stream(std::size_t memory) = 0;
};

} // namespace pairwarp
