// A stream with its memory, and the queues that the process keeps between calls.
#pragma once

#include "device/arena.hpp"

namespace pairwarp {

/// It keeps its device open, and with that the driver's context and our modules.
class Queue {
public:
    explicit Queue(const std::shared_ptr<Device>& device) : Queue(device, device->open_stream()) {}
    Queue(std::shared_ptr<Device> device, std::unique_ptr<Stream> stream)
        : device_(std::move(device)), stream_(std::move(stream)),
          arena_(*stream_, device_->traits().alignment) {}

    [[nodiscard]] const std::shared_ptr<Device>& device() const { return device_; }
    [[nodiscard]] Stream& stream() { return *stream_; }
    [[nodiscard]] Arena& arena() { return arena_; }

private:
    std::shared_ptr<Device> device_;
    std::unique_ptr<Stream> stream_;
    Arena arena_;
};

/// One queue's long kernels run while another's thread prepares a chunk, and a third ends its own
/// with small launches, or copies its results.
constexpr std::size_t queues_per_gpu = 3;

/// The idle queue of this device that has the largest arena, or else a new one.
std::unique_ptr<Queue> take_queue(const std::shared_ptr<Device>& device);

/// Takes a queue whose work has all succeeded. The process keeps `queues_per_gpu` for each GPU,
/// until release_devices().
void keep_queue(std::unique_ptr<Queue> queue);

/// The bytes in the arenas of a device's idle queues.
std::size_t idle_bytes(const Device& device);

/// Frees those idle queues of a device whose arenas have at least `size` bytes.
void drop_idle_queues(const Device& device, std::size_t size = 0);

} // namespace pairwarp
