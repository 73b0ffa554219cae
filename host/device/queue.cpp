// A queue may wait for its device as it is destroyed, so none is destroyed under the lock.

#include "device/queue.hpp"

#include "backends/process.hpp"
#include "pairwarp/devices.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace pairwarp {
namespace {

/// From the smallest arena to the largest.
using Queues = std::vector<std::unique_ptr<Queue>>;

/// By device. It is never destroyed, since at exit a driver may have shut down first.
std::map<std::string, Queues>& idle_queues(const ProcessLock& /*held*/) {
    static auto* const queues = new std::map<std::string, Queues>;
    return *queues;
}

std::size_t arena_size(const std::unique_ptr<Queue>& queue) {
    return queue->arena().size();
}

} // namespace

std::unique_ptr<Queue> take_queue(const std::shared_ptr<Device>& device) {
    if (device->traits().is_gpu) {
        const ProcessLock lock;
        if (Queues& idle = idle_queues(lock)[device->traits().id]; !idle.empty()) {
            std::unique_ptr<Queue> queue = std::move(idle.back());
            idle.pop_back();
            return queue;
        }
    }
    return std::make_unique<Queue>(device);
}

void keep_queue(std::unique_ptr<Queue> queue) {
    if (!queue->device()->traits().is_gpu) {
        return;
    }
    std::unique_ptr<Queue> surplus;
    const ProcessLock lock;
    Queues& idle = idle_queues(lock)[queue->device()->traits().id];
    idle.push_back(std::move(queue));
    std::ranges::sort(idle, {}, arena_size);
    if (idle.size() > queues_per_gpu) {
        surplus = std::move(idle.front());
        idle.erase(idle.begin());
    }
}

std::size_t idle_bytes(const Device& device) {
    const ProcessLock lock;
    std::size_t bytes = 0;
    for (const std::unique_ptr<Queue>& queue : idle_queues(lock)[device.traits().id]) {
        bytes += arena_size(queue);
    }
    return bytes;
}

void drop_idle_queues(const Device& device, std::size_t size) {
    Queues dropped;
    const ProcessLock lock;
    Queues& idle = idle_queues(lock)[device.traits().id];
    for (; !idle.empty() && arena_size(idle.back()) >= size; idle.pop_back()) {
        dropped.push_back(std::move(idle.back()));
    }
}

void release_devices() {
    const std::map<std::string, Queues> dropped = [] {
        const ProcessLock lock;
        return std::exchange(idle_queues(lock), {});
    }();
    for (const auto& [id, queues] : dropped) {
        if (!queues.empty()) {
            queues.front()->device()->release_stacks();
        }
    }
}

} // namespace pairwarp
