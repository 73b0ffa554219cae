#include "machine/launch.hpp"

#include "failure.hpp"
#include "machine/warp.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace emulator {
namespace {

class GridRunner {
public:
    explicit GridRunner(Launch& launch) : launch_(launch) {
        for (const Variable* variable : launch.kernel->shared) {
            const u64 size = variable->dynamic ? launch.dynamic_shared_bytes : variable->size;
            shared_.push_back(
                std::make_shared<Region>(window(Space::shared) + variable->address, size));
            launch.memory.add(shared_.back());
        }
    }

    /// Each warp runs as far as it can before the next starts, which exposes a missing barrier.
    void run_block(const Dimensions& index) {
        for (const auto& region : shared_) {
            std::memset(region->at(region->start()), poison, region->size());
        }
        const u32 threads = launch_.block[0] * launch_.block[1] * launch_.block[2];
        for (u32 first = 0; first < threads; first += warp_size) {
            if (idle_.empty()) {
                idle_.push_back(std::make_unique<Warp>(launch_));
            }
            std::unique_ptr<Warp> warp = std::move(idle_.back());
            idle_.pop_back();
            warp->start(index, first);
            advance(std::move(warp));
        }
        while (!at_barrier_.empty()) {
            for (auto& warp : std::exchange(at_barrier_, {})) {
                advance(std::move(warp));
            }
        }
    }

    [[nodiscard]] const Work& work() const { return work_; }

private:
    void advance(std::unique_ptr<Warp> warp) {
        const std::optional<u32> barrier = warp->resume();
        if (!barrier) {
            work_ += warp->work();
            idle_.push_back(std::move(warp));
            return;
        }
        require(at_barrier_.empty() || *barrier == barrier_, CUDA_ERROR_LAUNCH_TIMEOUT,
                "the warps of a block wait at different barriers");
        barrier_ = *barrier;
        at_barrier_.push_back(std::move(warp));
    }

    Launch& launch_;
    Work work_;
    std::vector<std::shared_ptr<Region>> shared_;
    std::vector<std::unique_ptr<Warp>> idle_;
    std::vector<std::unique_ptr<Warp>> at_barrier_;
    u32 barrier_ = 0;
};

} // namespace

Work& Work::operator+=(const Work& other) {
    instructions += other.instructions;
    wide_multiplies += other.wide_multiplies;
    small_launch_multiplies += other.small_launch_multiplies;
    local_load_bytes += other.local_load_bytes;
    local_store_bytes += other.local_store_bytes;
    global_bytes += other.global_bytes;
    longest_warp = std::max(longest_warp, other.longest_warp);
    return *this;
}

Work run(Launch& launch) {
    GridRunner runner(launch);
    // Blocks may run in any order. Backwards is the one that a kernel is least likely to assume.
    for (u32 z = launch.grid[2]; z-- > 0;) {
        for (u32 y = launch.grid[1]; y-- > 0;) {
            for (u32 x = launch.grid[0]; x-- > 0;) {
                runner.run_block({x, y, z});
            }
        }
    }
    return runner.work();
}

} // namespace emulator
