#include "backends/cuda/stream.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

namespace pairwarp::cuda {
namespace {

static_assert(sizeof(Address) == sizeof(CUdeviceptr));

/// Two warps: small enough to spread a small batch, and to fit any kernel's registers.
constexpr unsigned block_threads = 64;

/// The most pinned memory that a stream holds. Longer copies pass through it in pieces.
constexpr std::size_t staging_limit = std::size_t{32} << 20;

constexpr std::size_t most_blocks = 256;

/// Rounds a large size up by at most a sixteenth, so that chunks of nearly equal size share blocks.
std::size_t block_size(std::size_t size) {
    const std::size_t step = size < (1 << 16) ? 1 : std::bit_floor(size) / 16;
    return (size + step - 1) / step * step;
}

class CudaStream final : public Stream {
public:
    CudaStream(std::shared_ptr<Context> context, std::size_t memory)
        : context_(std::move(context)), memory_(memory) {
        const CurrentContext current(context_->handle());
        check(driver().cuStreamCreate(&stream_, CU_STREAM_NON_BLOCKING), "create a stream");
    }

    ~CudaStream() override {
        clean_up_in(context_->handle(), [this](const Driver& api) {
            api.cuStreamSynchronize(stream_);
            for (const Block& block : blocks_) {
                api.cuMemFree(block.address);
            }
            if (staging_ != nullptr) {
                api.cuMemFreeHost(staging_);
            }
            api.cuStreamDestroy(stream_);
        });
    }

    // Freeing would stall the whole GPU, so blocks are kept. Reuse is safe because all work on
    // them is ordered by this one stream.
    Address allocate(std::size_t size) override {
        const CurrentContext current(context_->handle());
        const auto idle = std::ranges::find_if(blocks_, [size](const Block& block) {
            return block.idle && block.size == block_size(size);
        });
        Block& block = idle != blocks_.end() ? *idle : add_block(block_size(size));
        check(driver().cuMemsetD8Async(block.address, 0, size, stream_), "clear a buffer");
        block.idle = false;
        return block.address;
    }

    void release(Address address) noexcept override {
        std::ranges::find(blocks_, address, &Block::address)->idle = true;
    }

    void upload(Address destination, Bytes source) override {
        const CurrentContext current(context_->handle());
        for (std::size_t done = 0; done < source.size(); done += staging_limit) {
            const std::size_t size = std::min(source.size() - done, staging_limit);
            void* pinned = stage(size);
            std::memcpy(pinned, source.data() + done, size);
            check(driver().cuMemcpyHtoDAsync(destination + done, pinned, size, stream_),
                  "copy to the GPU");
        }
    }

    void download(std::span<std::uint8_t> destination, Address source) override {
        const CurrentContext current(context_->handle());
        for (std::size_t done = 0; done < destination.size(); done += staging_limit) {
            const std::size_t size = std::min(destination.size() - done, staging_limit);
            void* pinned = stage(size);
            check(driver().cuMemcpyDtoHAsync(pinned, source + done, size, stream_),
                  "copy from the GPU");
            wait();
            std::memcpy(destination.data() + done, pinned, size);
        }
    }

    void launch(const Launch& launch) override {
        const CurrentContext current(context_->handle());
        std::vector<void*> values;
        values.reserve(launch.arguments.size());
        for (const KernelArgument& argument : launch.arguments) {
            values.push_back(const_cast<void*>(argument.value)); // the driver only reads them
        }
        const auto grid =
            static_cast<unsigned>((launch.threads + block_threads - 1) / block_threads);
        check(driver().cuLaunchKernel(context_->function(launch.module, launch.kernel), grid, 1, 1,
                                      block_threads, 1, 1, 0, stream_, values.data(), nullptr),
              "launch " + std::string(launch.kernel));
    }

private:
    struct Block {
        CUdeviceptr address;
        std::size_t size;
        bool idle;
    };

    void wait() {
        check(driver().cuStreamSynchronize(stream_), "run the kernels");
        staging_used_ = 0;
    }

    Block& add_block(std::size_t size) {
        std::size_t held = size;
        for (const Block& block : blocks_) {
            held += block.size;
        }
        if (held > memory_ || blocks_.size() >= most_blocks) {
            free_idle_blocks();
        }
        blocks_.reserve(blocks_.size() + 1);
        CUdeviceptr address = 0;
        CUresult result = driver().cuMemAlloc(&address, size);
        if (result == CUDA_ERROR_OUT_OF_MEMORY) {
            free_idle_blocks();
            result = driver().cuMemAlloc(&address, size);
        }
        check(result, "allocate " + std::to_string(size) + " bytes");
        return blocks_.emplace_back(Block{address, size, true});
    }

    void free_idle_blocks() {
        wait();
        for (auto block = blocks_.begin(); block != blocks_.end();) {
            if (block->idle) {
                const CUdeviceptr address = block->address;
                block = blocks_.erase(block); // first, so that a failure cannot free it twice
                check(driver().cuMemFree(address), "free a buffer");
            } else {
                ++block;
            }
        }
    }

    /// Pinned memory that no queued copy uses: only copies from such memory overlap with kernels.
    void* stage(std::size_t size) {
        if (staging_used_ + size > staging_size_) {
            const std::size_t wanted = std::min(std::bit_ceil(staging_used_ + size), staging_limit);
            wait();
            if (wanted > staging_size_) {
                staging_size_ = 0;
                if (void* old = std::exchange(staging_, nullptr)) {
                    check(driver().cuMemFreeHost(old), "free pinned memory");
                }
                void* fresh = nullptr;
                check(driver().cuMemAllocHost(&fresh, wanted), "pin memory");
                staging_ = fresh;
                staging_size_ = wanted;
            }
        }
        staging_used_ += size;
        return static_cast<std::uint8_t*>(staging_) + (staging_used_ - size);
    }

    std::shared_ptr<Context> context_;
    std::size_t memory_;
    CUstream stream_ = nullptr;
    std::vector<Block> blocks_;
    void* staging_ = nullptr;
    std::size_t staging_size_ = 0;
    std::size_t staging_used_ = 0;
};

} // namespace

std::unique_ptr<Stream> open_stream(std::shared_ptr<Context> context, std::size_t memory) {
    return std::make_unique<CudaStream>(std::move(context), memory);
}

} // namespace pairwarp::cuda
