#include "backends/cuda/stream.hpp"

#include "abi.h"
#include "backends/cuda/trace.hpp"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

namespace pairwarp::cuda {
namespace {

static_assert(sizeof(Address) == sizeof(CUdeviceptr));

/// The pinned memory of a stream that copies. A full chunk of signed rows fits without a wait.
constexpr std::size_t staging_bytes = std::size_t{64} << 20;

class CudaStream final : public Stream {
public:
    CudaStream(std::shared_ptr<Context> context, const Tuning& tuning)
        : context_(std::move(context)), block_threads_(tuning.block_threads),
          trace_(tuning.trace_file) {
        const CurrentContext current(context_->handle());
        origin_ = tuning.trace_file.empty() ? nullptr : context_->origin_of_time();
        check(driver().cuStreamCreate(&stream_, CU_STREAM_NON_BLOCKING), "create a stream");
    }

    ~CudaStream() override {
        clean_up_in(context_->handle(), [this](const Driver& api) {
            api.cuStreamSynchronize(stream_);
            trace_.discard(api);
            for (const Block& block : blocks_) {
                api.cuMemFree(block.address);
            }
            if (staging_ != nullptr) {
                api.cuMemFreeHost(staging_);
            }
            api.cuStreamDestroy(stream_);
        });
    }

    Address allocate(std::size_t size) override {
        const CurrentContext current(context_->handle());
        if (std::ranges::any_of(blocks_, &Block::is_released)) {
            wait();
        }
        blocks_.reserve(blocks_.size() + 1);
        CUdeviceptr address = 0;
        const CUresult result = driver().cuMemAlloc(&address, size);
        std::string action = "allocate " + std::to_string(size) + " bytes";
        if (result == CUDA_ERROR_OUT_OF_MEMORY) {
            action += ", with " + std::to_string(free_memory()) + " free";
        }
        check(result, action);
        return blocks_.emplace_back(Block{address, false}).address;
    }

    // Queued work may still use the block, so the next wait frees it.
    void release(Address address) noexcept override {
        std::ranges::find(blocks_, address, &Block::address)->is_released = true;
    }

    void clear(Address address, std::size_t size) override {
        const CurrentContext current(context_->handle());
        check(driver().cuMemsetD8Async(address, 0, size, stream_), "clear a buffer");
    }

    void upload(Address destination, std::size_t size, const Fill& fill) override {
        const CurrentContext current(context_->handle());
        std::vector<std::uint8_t> pageable(size > staging_bytes ? size : 0); // the driver stages it
        const std::span source(pageable.empty() ? stage(size) : pageable.data(), size);
        fill(source);
        check(driver().cuMemcpyHtoDAsync(destination, source.data(), size, stream_),
              "copy to the GPU");
        if (!pageable.empty()) {
            wait();
        }
    }

    void copy(Address destination, std::size_t offset, Address source, std::size_t size) override {
        const CurrentContext current(context_->handle());
        check(driver().cuMemcpyDtoDAsync(destination + offset, source, size, stream_),
              "copy within the GPU");
    }

    void download(std::span<std::uint8_t> destination, Address source,
                  std::size_t offset) override {
        const CurrentContext current(context_->handle());
        for (std::size_t done = 0; done < destination.size(); done += staging_bytes) {
            const std::size_t size = std::min(destination.size() - done, staging_bytes);
            void* pinned = stage(size);
            check(driver().cuMemcpyDtoHAsync(pinned, source + offset + done, size, stream_),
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
        CUfunction function = context_->function(launch.module, launch.kernel);
        const auto shared = static_cast<int>(launch.shared_bytes);
        if (shared > 0) { // more than 48 KB must be asked for
            check(driver().cuFuncSetAttribute(
                      function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shared),
                  "give shared memory to " + std::string(launch.kernel));
        }
        const unsigned block = shared > 0 ? unsigned{SLOT_BLOCK_THREADS} : block_threads_;
        const auto grid = static_cast<unsigned>((launch.threads - 1) / block + 1);
        trace_.open(launch, stream_);
        check(driver().cuLaunchKernel(function, grid, 1, 1, block, 1, 1, shared, stream_,
                                      values.data(), nullptr),
              "launch " + std::string(launch.kernel));
        trace_.close(stream_);
    }

private:
    struct Block {
        CUdeviceptr address;
        bool is_released;
    };

    void wait() {
        check(driver().cuStreamSynchronize(stream_), "run the kernels");
        staging_used_ = 0;
        trace_.write(origin_);
        for (auto block = blocks_.begin(); block != blocks_.end();) {
            if (block->is_released) {
                const CUdeviceptr address = block->address;
                block = blocks_.erase(block); // first, so that a failure cannot free it twice
                check(driver().cuMemFree(address), "free a buffer");
            } else {
                ++block;
            }
        }
    }

    /// Pinned memory that no queued copy uses: only copies from such memory overlap with kernels.
    std::uint8_t* stage(std::size_t size) {
        if (staging_ == nullptr) {
            void* fresh = nullptr;
            check(driver().cuMemAllocHost(&fresh, staging_bytes), "pin memory");
            staging_ = fresh;
        }
        if (staging_used_ + size > staging_bytes) {
            wait();
        }
        staging_used_ += size;
        return static_cast<std::uint8_t*>(staging_) + (staging_used_ - size);
    }

    std::shared_ptr<Context> context_;
    unsigned block_threads_;
    Trace trace_;
    CUevent origin_ = nullptr;
    CUstream stream_ = nullptr;
    std::vector<Block> blocks_;
    void* staging_ = nullptr;
    std::size_t staging_used_ = 0;
};

} // namespace

std::unique_ptr<Stream> open_stream(std::shared_ptr<Context> context, const Tuning& tuning) {
    return std::make_unique<CudaStream>(std::move(context), tuning);
}

} // namespace pairwarp::cuda
