// Runs kernels of cpu:ifma in copies that count their IFMA instructions.
#pragma once

#include "backends/cpu/cpu.hpp"

extern "C" {
inline std::uint64_t pairwarp_ifma_count = 0;
}

namespace pairwarp {

Catalog counted_modules();

/// A stream on the host's memory. What a launch does is left to the derived class.
class CountingBase : public Stream {
public:
    Address allocate(std::size_t size) override { return counted_->allocate(size); }
    void release(Address address) noexcept override { counted_->release(address); }
    void clear(Address address, std::size_t size) override { counted_->clear(address, size); }

    void upload(Address destination, std::size_t size, const Fill& fill) override {
        counted_->upload(destination, size, fill);
    }

    void copy(Address destination, std::size_t offset, Address source, std::size_t size) override {
        counted_->copy(destination, offset, source, size);
    }

    void download(std::span<std::uint8_t> destination, Address source,
                  std::size_t offset) override {
        counted_->download(destination, source, offset);
    }

protected:
    /// Runs the kernel, and returns its count.
    std::uint64_t count(const Launch& launch) {
        const std::string module =
            std::string(launch.module.substr(0, launch.module.rfind('_'))) + "_counted";
        pairwarp_ifma_count = 0;
        counted_->launch({module, launch.kernel, 0, launch.arguments, launch.cancelled});
        return pairwarp_ifma_count;
    }

private:
    std::unique_ptr<Stream> counted_ = open_cpu_device("ifma", counted_modules())->open_stream();
};

} // namespace pairwarp
