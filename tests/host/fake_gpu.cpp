#include "fake_gpu.hpp"

#include "backends/cpu/cpu.hpp"
#include "backends/cuda/cuda.hpp"

#include <map>
#include <mutex>

namespace pairwarp {
namespace {

std::mutex filter_mutex;
test::LaunchFilter current_filter;

test::Loss loss_of(Launch& launch) {
    const std::scoped_lock lock(filter_mutex);
    return current_filter ? current_filter(launch) : test::Loss::nothing;
}

bool arrives(std::string_view kind_of_copy) {
    const std::atomic<bool> cancelled = false;
    Launch as_launch{"", kind_of_copy, 0, {}, cancelled};
    return loss_of(as_launch) == test::Loss::nothing;
}

class FakeStream final : public Stream {
public:
    explicit FakeStream(std::unique_ptr<Stream> cpu) : cpu_(std::move(cpu)) {}

    Address allocate(std::size_t size) override {
        const Address address = cpu_->allocate(size);
        sizes_[address] = size;
        return address;
    }

    void release(Address address) noexcept override {
        sizes_.erase(address);
        cpu_->release(address);
    }

    void clear(Address address, std::size_t size) override { cpu_->clear(address, size); }

    void upload(Address destination, std::size_t size, const Fill& fill) override {
        if (arrives("upload")) {
            cpu_->upload(destination, size, fill);
        }
    }

    void copy(Address destination, std::size_t offset, Address source, std::size_t size) override {
        if (arrives("copy")) {
            cpu_->copy(destination, offset, source, size);
        }
    }

    void download(std::span<std::uint8_t> destination, Address source,
                  std::size_t offset) override {
        if (arrives("download")) {
            cpu_->download(destination, source, offset);
        }
    }

    void launch(const Launch& launch) override {
        Launch filtered = launch;
        const test::Loss loss = loss_of(filtered);
        if (loss == test::Loss::nothing) {
            cpu_->launch(filtered);
        } else if (loss == test::Loss::first_half) {
            launch_second_half(filtered);
        } else if (loss == test::Loss::accuracy) {
            launch_wrongly(filtered);
        }
    }

private:
    using Contents = std::map<Address, test::ByteString>;

    Contents contents() {
        Contents all;
        for (const auto& [address, size] : sizes_) {
            cpu_->download(all[address] = test::ByteString(size), address, 0);
        }
        return all;
    }

    void restore(Address address, const test::ByteString& bytes) {
        cpu_->upload(address, bytes.size(), [&](auto to) { std::ranges::copy(bytes, to.begin()); });
    }

    /// A kernel always starts at its first item. So all are run, and what the first half wrote
    /// when it ran alone is undone.
    void launch_second_half(const Launch& whole) {
        const auto count = static_cast<std::uint32_t>(whole.threads / 2);
        std::vector arguments(whole.arguments.begin(), whole.arguments.end());
        arguments[0] = {&count, sizeof count};
        Launch first_half = whole;
        first_half.arguments = arguments;

        const Contents before = contents();
        cpu_->launch(first_half);
        const Contents between = contents();
        cpu_->launch(whole);
        for (auto& [address, bytes] : contents()) {
            const test::ByteString& old = before.at(address);
            const test::ByteString& written = between.at(address);
            for (std::size_t i = 0; i < bytes.size(); ++i) {
                bytes[i] = written[i] != old[i] ? old[i] : bytes[i];
            }
            restore(address, bytes);
        }
    }

    void launch_wrongly(const Launch& launch) {
        const Contents before = contents();
        cpu_->launch(launch);
        for (auto& [address, bytes] : contents()) {
            const test::ByteString& old = before.at(address);
            for (std::size_t i = 0; i < bytes.size(); ++i) {
                bytes[i] ^= bytes[i] != old[i] ? 1 : 0;
            }
            restore(address, bytes);
        }
    }

    std::unique_ptr<Stream> cpu_;
    std::map<Address, std::size_t> sizes_; ///< of what is allocated
};

class FakeGpu final : public Device {
public:
    FakeGpu(int ordinal, Catalog catalog)
        : cpu_(open_scalar_device(catalog)), traits_(cpu_->traits()) {
        traits_.id = "cuda:" + std::to_string(ordinal);
        traits_.is_gpu = true;
        // So narrow that a chunk's tree has several levels, and its search visits each.
        traits_.lockstep_lanes = 3;
        traits_.lanes = 3;
        traits_.chunk_rows = traits_.id == test::roomy_fake_gpu ? 1024 : test::fake_chunk_rows;
        traits_.least_chunk_rows = traits_.chunk_rows;
    }

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }

    std::unique_ptr<Stream> open_stream() override {
        return std::make_unique<FakeStream>(cpu_->open_stream());
    }

private:
    std::shared_ptr<Device> cpu_;
    DeviceTraits traits_;
};

} // namespace

std::vector<DeviceInfo> list_cuda_devices() {
    return {{"cuda:0", "a fake GPU", true, ""}};
}

bool cuda_device_present() {
    return true;
}

std::shared_ptr<Device> open_cuda_device(int ordinal, Catalog catalog) {
    return std::make_shared<FakeGpu>(ordinal, catalog);
}

test::FilteredLaunches::FilteredLaunches(LaunchFilter filter) {
    current_filter = std::move(filter);
}

test::FilteredLaunches::~FilteredLaunches() {
    current_filter = nullptr;
}

} // namespace pairwarp
