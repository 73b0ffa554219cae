#include "fake_gpu.hpp"

#include "backends/cpu/cpu.hpp"
#include "backends/cuda/cuda.hpp"

#include <mutex>

namespace pairwarp {
namespace {

std::mutex filter_mutex;
test::LaunchFilter current_filter;

bool passes_filter(Launch& launch) {
    const std::scoped_lock lock(filter_mutex);
    return !current_filter || current_filter(launch);
}

class FakeStream final : public Stream {
public:
    explicit FakeStream(std::unique_ptr<Stream> cpu) : cpu_(std::move(cpu)) {}

    Address allocate(std::size_t size) override { return cpu_->allocate(size); }
    void release(Address address) noexcept override { cpu_->release(address); }
    void upload(Address destination, Bytes source) override { cpu_->upload(destination, source); }

    void download(std::span<std::uint8_t> destination, Address source) override {
        cpu_->download(destination, source);
    }

    void launch(const Launch& launch) override {
        if (Launch filtered = launch; passes_filter(filtered)) {
            cpu_->launch(filtered);
        }
    }

private:
    std::unique_ptr<Stream> cpu_;
};

class FakeGpu final : public Device {
public:
    FakeGpu(int ordinal, Catalog catalog)
        : cpu_(open_cpu_device("", catalog)), traits_(cpu_->traits()) {
        traits_.id = "cuda:" + std::to_string(ordinal);
        traits_.is_gpu = true;
        // So narrow that a chunk's tree has several levels, and its search visits each.
        traits_.granule = 3;
        traits_.lanes = 3;
        traits_.chunk_rows = traits_.id == test::roomy_fake_gpu ? 1024 : test::fake_chunk_rows;
    }

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }

    std::unique_ptr<Stream> open_stream(std::size_t memory) override {
        return std::make_unique<FakeStream>(cpu_->open_stream(memory));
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
