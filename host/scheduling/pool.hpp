// Cuts a job into chunks that fit some devices, and runs it there.
#pragma once

#include "scheduling/workers.hpp"

#include <filesystem>

namespace pairwarp {

/// One CPU, or one or more GPUs. Each queue is driven by a host thread of its own: on a CPU that is
/// a core's work, and on a GPU one thread prepares a chunk while the other's kernels run.
///
/// It holds no memory, and is safe to call from several threads.
class Pool {
public:
    enum class Role : std::uint8_t {
        general,

        /// Runs a job of one short row on the calling thread. That starts sooner, but cannot be
        /// cancelled, and its stack may be small: it suits only a scalar CPU path, and jobs with
        /// nothing to set up.
        single_rows,

        /// A GPU that "auto" chose. With no room to fill its lanes it is of no use.
        optional,
    };

    /// A null layout is "auto".
    Pool(std::vector<std::shared_ptr<Device>> devices, const Options& options, const Layout* layout,
         Role role = Role::general);

    [[nodiscard]] const DeviceTraits& traits() const { return devices_.front()->traits(); }
    [[nodiscard]] bool is_gpu() const { return traits().is_gpu; }

    /// The items that can run at once.
    [[nodiscard]] std::size_t lanes() const;

    /// The fewest rows that give every queue a chunk of the size that it does best with.
    [[nodiscard]] std::size_t full_load() const;

    /// The rows in each chunk of a job of `rows` rows, which is at least two. If not even those
    /// fit, it throws std::invalid_argument where max_memory is to blame, or else OutOfMemory.
    [[nodiscard]] std::size_t chunk_rows(const Job& job, std::size_t rows) const;

    /// Returns the ids of the devices that took part.
    [[nodiscard]] std::string run(const Job& job, const Progress& progress) const;

private:
    struct Plan {
        std::size_t queues;     ///< on each device
        std::size_t memory;     ///< for each queue
        std::size_t most_rows;  ///< in a chunk of a job of any size
        std::size_t chunk_rows; ///< in one of this job
        std::size_t slot_lanes; ///< whose scratch area a queue has besides its memory
    };

    [[nodiscard]] std::size_t slot_lanes(const Curve& curve, std::size_t rows,
                                         std::size_t spare_bytes) const;
    [[nodiscard]] Plan plan(const Job& job, std::size_t rows) const;
    [[nodiscard]] std::vector<Worker> workers(const Job& job, const Plan& plan, Weight total,
                                              std::size_t count) const;

    std::vector<std::shared_ptr<Device>> devices_;
    std::size_t queues_;
    std::size_t max_memory_;
    const Layout* layout_;
    Role role_;
    std::function<void(const std::string&)> warn_;
    std::filesystem::path cache_folder_;
};

} // namespace pairwarp
