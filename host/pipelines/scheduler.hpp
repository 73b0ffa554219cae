// Chooses the devices for each job, as a user's Options ask.
#pragma once

#include "backends/catalog.hpp"
#include "pipelines/pool.hpp"

namespace pairwarp {

/// Whether a job reads data that is kept on each device, and is costly to put on another.
enum class ResidentData : std::uint8_t { none, some };

/// Safe to call from several threads.
class Scheduler {
public:
    /// Opens the devices that are named. With "auto", a GPU is opened only for a job that gains by
    /// it. Throws std::invalid_argument for bad options, and DeviceError.
    explicit Scheduler(Options options, Catalog catalog = product_modules());

    /// Calls `task` with the pool for a job of `rows` rows. If "auto" chose a GPU and it fails,
    /// this warns once, and calls `task` again with the CPU.
    void with_pool(std::size_t rows, const std::function<void(Pool&)>& task,
                   ResidentData data = ResidentData::none) const;

    /// Runs one job, and returns the ids of the devices that did.
    std::string run(const Job& job, const Progress& progress,
                    ResidentData data = ResidentData::none) const;

private:
    std::shared_ptr<Pool> automatic_gpu() const;

    Options options_;
    Catalog catalog_;
    Layout layout_;
    bool automatic_;
    std::unique_ptr<Pool> pool_; ///< the named devices, or the CPU for "auto"
    std::unique_ptr<Pool> single_row_pool_;

    mutable std::mutex mutex_; // guards what follows
    mutable bool looked_for_gpu_ = false;
    mutable std::shared_ptr<Pool> gpu_;
};

} // namespace pairwarp
