// Chooses the devices for each job, as a user's Options ask.
#pragma once

#include "backends/catalog.hpp"
#include "scheduling/pool.hpp"

#include <optional>

namespace pairwarp {

/// Whether a job reads data that is kept on each device, and is costly to put on another.
enum class ResidentData : std::uint8_t { none, some };

/// Safe to call from several threads. Copies share their devices, and what "auto" has learnt.
class Scheduler {
public:
    /// Opens the devices that are named. With "auto", a GPU is opened only for a job that gains by
    /// it. Throws std::invalid_argument for bad options, and DeviceError.
    explicit Scheduler(Options options, Catalog catalog = product_modules());

    /// See Verifier::for_job and Verifier::batch_rows.
    [[nodiscard]] Scheduler for_job(std::size_t rows) const;
    [[nodiscard]] std::size_t batch_rows() const;

    /// Calls `task` with the pool for a job of `rows` rows. If "auto" chose a GPU and it fails,
    /// this warns once, and calls `task` again with the CPU.
    void with_pool(std::size_t rows, const std::function<void(const Pool&)>& task,
                   ResidentData data = ResidentData::none) const;

    /// Runs one job, and returns the ids of the devices that did.
    std::string run(const Job& job, const Progress& progress,
                    ResidentData data = ResidentData::none) const;

private:
    class Pools;

    std::shared_ptr<Pools> pools_;
    std::optional<std::size_t> job_rows_; ///< if calls are the batches of a job of this size
};

} // namespace pairwarp
