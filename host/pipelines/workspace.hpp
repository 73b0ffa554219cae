// Where one chunk of work runs: a stream, a curve, and buffers that free themselves.
#pragma once

#include "backends/backend.hpp"
#include "pairwarp/result.hpp"
#include "pipelines/curve.hpp"
#include "pipelines/layout.hpp"

#include <atomic>
#include <type_traits>
#include <utility>

namespace pairwarp {

using Indices = std::vector<std::uint32_t>;

/// Cleared device memory. It always has a byte, so that a kernel's idle lanes may read one.
class Buffer {
public:
    Buffer(Stream& stream, std::size_t size)
        : stream_(&stream), address_(stream.allocate(size > 0 ? size : 1)) {}
    Buffer(Buffer&& from) noexcept
        : stream_(std::exchange(from.stream_, nullptr)), address_(from.address_) {}
    Buffer& operator=(Buffer&& from) noexcept {
        std::swap(stream_, from.stream_);
        std::swap(address_, from.address_);
        return *this;
    }
    ~Buffer() {
        if (stream_ != nullptr) {
            stream_->release(address_);
        }
    }

    [[nodiscard]] const Address& address() const { return address_; }

private:
    Stream* stream_;
    Address address_;
};

/// `rows` points or Fp12 values on the device, of `elements` Fp elements each.
struct Array {
    Buffer buffer;
    std::size_t rows;
    std::uint32_t elements;
};

/// Thrown through a pipeline when its call has been abandoned.
struct Cancelled : std::exception {};

class LayoutTable;

class Workspace {
public:
    /// Layout::automatic needs a table.
    Workspace(Device& device, Stream& stream, const Curve& curve, Layout layout,
              const std::atomic<bool>& cancelled, LayoutTable* table = nullptr)
        : device_(device), stream_(stream), curve_(curve), layout_(layout), cancelled_(cancelled),
          table_(table) {}

    [[nodiscard]] const DeviceTraits& device() const { return device_.traits(); }
    [[nodiscard]] const Curve& curve() const { return curve_; }
    [[nodiscard]] Layout layout() const { return layout_; }
    [[nodiscard]] LayoutTable& layout_table() const { return *table_; }

    /// For memory that outlives the call: it needs a stream of its own, and that needs its device.
    [[nodiscard]] std::shared_ptr<Device> shared_device() const {
        return device_.shared_from_this();
    }
    [[nodiscard]] Workspace on(Stream& stream) const {
        return {device_, stream, curve_, layout_, cancelled_, table_};
    }

    [[nodiscard]] Buffer allocate(std::size_t size) { return {stream_, size}; }

    /// It always has a row, so that a kernel's idle lanes may read one.
    [[nodiscard]] Array allocate_array(std::size_t rows, std::size_t elements);

    [[nodiscard]] Buffer upload(Bytes bytes);
    [[nodiscard]] Buffer upload(const Indices& indices);

    /// Waits for the kernels, and fills `bytes` from the start of `buffer`.
    void download(std::span<std::uint8_t> bytes, const Buffer& buffer);

    /// Throws DeviceError for a status that no kernel wrote.
    [[nodiscard]] std::vector<Status> download_statuses(const Buffer& buffer, std::size_t rows);

    /// Throws a DeviceError which says that the device's results cannot be trusted.
    [[noreturn]] void report_fault(std::string_view symptom) const;

    /// Queues a kernel of the curve's `module` on `threads` threads, for `items` items.
    template <class... Arguments>
    void launch_in(std::string_view module, std::size_t threads, std::string_view kernel,
                   std::size_t items, const Arguments&... arguments) {
        const auto count = static_cast<std::uint32_t>(items);
        const KernelArgument list[] = {argument(count), argument(arguments)...};
        if (items > 0) {
            submit(module, threads, kernel, list);
        }
    }

    /// The same for a kernel that gives each item one lane.
    template <class... Arguments>
    void launch(std::string_view kernel, std::size_t items, const Arguments&... arguments) {
        launch_in("thread", items, kernel, items, arguments...);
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

    void submit(std::string_view module, std::size_t threads, std::string_view kernel,
                std::span<const KernelArgument> arguments);

    Device& device_;
    Stream& stream_;
    const Curve& curve_;
    Layout layout_;
    const std::atomic<bool>& cancelled_;
    LayoutTable* table_;
};

} // namespace pairwarp
