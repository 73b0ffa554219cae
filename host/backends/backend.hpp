// All that the host asks of a device. A backend knows no cryptography.
#pragma once

#include "pairwarp/column.hpp"
#include "pairwarp/errors.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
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

    /// Unless this is zero, blocks have SLOT_BLOCK_THREADS threads and this much shared memory.
    std::size_t shared_bytes = 0;
};

/// Writes every byte of an upload, in the memory that it leaves from.
using Fill = std::function<void(std::span<std::uint8_t>)>;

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

    /// More than zero bytes, aligned for any kernel. They may hold anything.
    virtual Address allocate(std::size_t size) = 0;

    /// Gives memory back. Work that is already queued may still use it.
    virtual void release(Address address) noexcept = 0;

    /// Names a part of an allocation, from a multiple of DeviceTraits::alignment on.
    virtual Address open_view(Address block, std::size_t offset, std::size_t /*size*/) {
        return block + offset;
    }
    virtual void close_view(Address /*view*/) noexcept {}

    // These four queue work. No size is zero.

    virtual void clear(Address address, std::size_t size) = 0;

    /// Calls `fill` once, before it returns.
    virtual void upload(Address destination, std::size_t size, const Fill& fill) = 0;

    virtual void copy(Address destination, std::size_t offset, Address source,
                      std::size_t size) = 0;

    virtual void launch(const Launch& launch) = 0;

    /// Waits for all queued work, and copies.
    virtual void download(std::span<std::uint8_t> destination, Address source,
                          std::size_t offset) = 0;
};

struct DeviceTraits {
    std::string id;        ///< such as "cpu:ifma" or "cuda:0"
    std::string model;     ///< equal for devices that run alike: the same hardware and driver
    bool is_gpu = false;   ///< whether it is behind a driver, as an OpenCL device is even on a CPU
    bool has_warps = true; ///< whether a cooperative layout could ever be its fastest
    std::size_t lockstep_lanes = 1;   ///< items that run in lockstep: fewer cost just as much
    std::size_t lanes = 1;            ///< items that fill the device, or one core of a CPU
    std::size_t chunk_rows = 1;       ///< the rows that a stream does best to take at a time
    std::size_t least_chunk_rows = 1; ///< the fewest that are worth a chunk, for overlap's sake
    std::size_t scalar_rows = 0; ///< a CPU's scalar path is as quick for a job of up to so many

    std::size_t shared_bytes = 0; ///< the shared memory of a multiprocessor

    /// Of a view. It is zero where allocating is so cheap that each buffer is best allocated apart.
    std::size_t alignment = 0;
};

/// A device's memory at one moment, in bytes.
struct Room {
    std::size_t free = SIZE_MAX;
    std::size_t stacks = 0; ///< what the driver has yet to take of that, for the kernels' stacks
    std::size_t largest_block = SIZE_MAX;
};

/// Safe to share between threads. It must outlive its streams. Live devices with one id share their
/// memory: once a stream has waited, any of their streams may read what it wrote.
class Device {
public:
    virtual ~Device() = default;

    [[nodiscard]] virtual const DeviceTraits& traits() const = 0;

    [[nodiscard]] virtual std::unique_ptr<Stream> open_stream() = 0;

    /// For kernels with up to `stack_bytes` of stack a thread. The `idle_bytes` that the process
    /// holds for reuse count as free.
    [[nodiscard]] virtual Room room(std::size_t /*stack_bytes*/, std::size_t /*idle_bytes*/) {
        return {};
    }

    /// Gives back what the driver reserved for stacks. Later launches reserve it anew.
    virtual void release_stacks() {}

    /// What the user should hear before a curve's first use, if anything. It is given only once.
    [[nodiscard]] virtual std::string take_notice(std::string_view /*curve_identifier*/) {
        return {};
    }
};

} // namespace pairwarp
