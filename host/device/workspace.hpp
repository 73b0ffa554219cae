// Where one chunk of work runs: a queue, a curve, and buffers that free themselves.
#pragma once

#include "device/curve.hpp"
#include "device/layouts.hpp"
#include "device/queue.hpp"
#include "device/segments.hpp"
#include "device/slots.hpp"
#include "pairwarp/result.hpp"

#include <atomic>
#include <type_traits>
#include <utility>

namespace pairwarp {

/// Device memory. It always has a byte, so that a kernel's idle lanes may read one.
class Buffer {
public:
    Buffer(Arena& arena, std::size_t size)
        : arena_(&arena), address_(arena.lend(size > 0 ? size : 1)) {}
    Buffer(Buffer&& from) noexcept
        : arena_(std::exchange(from.arena_, nullptr)), address_(from.address_) {}
    Buffer& operator=(Buffer&& from) noexcept {
        std::swap(arena_, from.arena_);
        std::swap(address_, from.address_);
        return *this;
    }
    ~Buffer() {
        if (arena_ != nullptr) {
            arena_->take_back(address_);
        }
    }

    [[nodiscard]] const Address& address() const { return address_; }

private:
    Arena* arena_;
    Address address_;
};

/// `rows` points or Fp12 values on the device, of `elements` Fp elements each.
struct Array {
    Buffer buffer;
    std::size_t rows;
    std::uint32_t elements;
};

/// Thrown through the stages when their call has been abandoned.
struct Cancelled : std::exception {};

inline constinit const std::atomic<bool> never_cancelled = false;

class LayoutTimings;

/// One layout for every launch, or else timings by which to choose for each.
struct LayoutChoice {
    const Layout* fixed = &thread_layout;
    LayoutTimings* timings = nullptr;

    /// For square roots, maps and randomized multiples: `thread` or `shared`. It does not depend on
    /// a launch's size, so that a canary in a launch of its own still goes where the rows go.
    const Layout* of_points = &thread_layout;

    /// The lanes of `shared` that there is memory for. With none, that layout cannot run.
    std::size_t slot_lanes = 0;
};

/// See Launch.
struct Grid {
    std::size_t threads;
    std::size_t shared_bytes = 0;
};

class Workspace {
public:
    Workspace(Queue& queue, const Curve& curve, LayoutChoice layout = {},
              const std::atomic<bool>& cancelled = never_cancelled)
        : queue_(queue), curve_(curve), layout_(layout), cancelled_(cancelled) {}

    [[nodiscard]] const DeviceTraits& device() const { return queue_.device()->traits(); }
    [[nodiscard]] const Curve& curve() const { return curve_; }
    [[nodiscard]] const LayoutChoice& layout() const { return layout_; }

    /// For memory that outlives the call, which needs a queue of its own.
    [[nodiscard]] std::unique_ptr<Queue> new_queue() const {
        return std::make_unique<Queue>(queue_.device());
    }
    [[nodiscard]] Workspace on(Queue& queue) const { return {queue, curve_, layout_, cancelled_}; }

    /// Cleared, so that work which was lost leaves zeros and not an earlier result.
    [[nodiscard]] Buffer allocate(std::size_t size);

    /// It always has a row, so that a kernel's idle lanes may read one.
    [[nodiscard]] Array allocate_array(std::size_t rows, std::size_t elements);

    [[nodiscard]] Buffer upload(std::size_t size, const Fill& fill);
    [[nodiscard]] Buffer upload(Bytes bytes);
    [[nodiscard]] Buffer upload(const Indices& indices);

    /// Overwrites the rows of `to` from `first` on with all those of `from`.
    void copy(const Array& to, std::size_t first, const Array& from);

    /// Waits for the kernels, and fills `bytes` from `buffer`.
    void download(std::span<std::uint8_t> bytes, const Buffer& buffer, std::size_t offset = 0);

    /// Throws DeviceError for a status that no kernel wrote.
    [[nodiscard]] std::vector<Status> download_statuses(const Buffer& buffer, std::size_t rows);

    /// Throws a DeviceError which says that the device's results cannot be trusted.
    [[noreturn]] void report_fault(std::string_view symptom) const;

    /// Queues a kernel of the curve's `module`, for `items` items.
    template <class... Arguments>
    void launch_on(std::string_view module, Grid grid, std::string_view kernel, std::size_t items,
                   const Arguments&... arguments) {
        const auto count = static_cast<std::uint32_t>(items);
        const KernelArgument list[] = {argument(count), argument(arguments)...};
        if (items > 0) {
            submit(module, grid, kernel, list);
        }
    }

    /// The same for a kernel of a layout's module that gives each item a team.
    template <class... Arguments>
    void launch_in(const Layout& layout, std::string_view kernel, std::size_t items,
                   const Arguments&... arguments) {
        if (layout == shared_layout) {
            const SlotLaunch slots = plan_slot_launch(device(), curve_, items, layout_.slot_lanes);
            launch_on(layout.name, {slots.lanes, slots.shared_bytes}, kernel, items, arguments...,
                      allocate(slots.scratch_bytes), slots.lanes, slots.near_slots);
        } else {
            const std::size_t warps = divide_up(items, WARP_LANES / layout.team_lanes);
            launch_on(layout.name, {layout.team_lanes > 1 ? warps * WARP_LANES : items}, kernel,
                      items, arguments...);
        }
    }

    /// The same in the `thread` layout, which has every kernel.
    template <class... Arguments>
    void launch(std::string_view kernel, std::size_t items, const Arguments&... arguments) {
        launch_on(thread_layout.name, {items}, kernel, items, arguments...);
    }

private:
    static KernelArgument argument(const Buffer& buffer) {
        return {&buffer.address(), sizeof(Address)};
    }
    static KernelArgument argument(const Array& array) { return argument(array.buffer); }

    template <class T>
    static KernelArgument argument(const T& value) {
        static_assert(std::is_same_v<T, std::uint32_t> ||
                          (std::is_class_v<T> && std::is_trivially_copyable_v<T>),
                      "kernels take buffers, 32-bit numbers and plain structs");
        return {&value, sizeof value};
    }

    void submit(std::string_view module, Grid grid, std::string_view kernel,
                std::span<const KernelArgument> arguments);

    Queue& queue_;
    const Curve& curve_;
    LayoutChoice layout_;
    const std::atomic<bool>& cancelled_;
};

} // namespace pairwarp
