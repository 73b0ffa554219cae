// Runs a job, in chunks that fit, on the streams of some devices.
#pragma once

#include "pipelines/job.hpp"
#include "pipelines/layout_table.hpp"

#include <functional>
#include <mutex>

namespace pairwarp {

/// One CPU, or one or more GPUs. Each stream is driven by a host thread of its own: on a CPU that
/// is a core's work, and on a GPU one stream copies while another computes.
class Pool {
public:
    /// Who runs a job of one short row. The caller starts sooner, but cannot be cancelled, and its
    /// stack may be small: that suits only a scalar CPU path, and jobs with nothing to set up.
    enum class BriefJobs : std::uint8_t { on_a_thread, on_the_caller };

    Pool(std::vector<std::shared_ptr<Device>> devices, const Options& options, Layout layout,
         BriefJobs brief_jobs = BriefJobs::on_a_thread);

    [[nodiscard]] bool is_gpu() const { return is_gpu_; }

    /// The items that can run at once.
    [[nodiscard]] std::size_t lanes() const;

    /// The rows in each chunk of a job of `rows` rows: at least two. Throws std::invalid_argument
    /// if not even those fit.
    [[nodiscard]] std::size_t chunk_rows(const Curve& curve, std::size_t elements_per_row,
                                         std::size_t rows) const;

    /// Returns the ids of the devices that took part. Safe to call from several threads.
    std::string run(const Job& job, const Progress& progress);

private:
    struct Member {
        std::shared_ptr<Device> device;
        std::vector<std::unique_ptr<Stream>> idle_streams; ///< kept for the memory that they hold
        std::size_t idle_memory = 0; ///< the allowance that they were opened with
        std::map<const Curve*, std::unique_ptr<LayoutTable>> layout_tables = {};
    };
    struct Share {
        std::size_t streams; ///< on each device
        std::size_t memory;  ///< for each stream
    };
    class Run;

    [[nodiscard]] std::string name_of(std::size_t members) const;
    [[nodiscard]] Share share(std::size_t row_bytes) const;
    LayoutTable* layout_table(Member& member, const Curve& curve);
    std::unique_ptr<Stream> take_stream(Member& member, std::size_t memory);
    void keep_stream(Member& member, std::unique_ptr<Stream> stream, std::size_t memory);
    void time_layouts(const Curve& curve, std::size_t members, std::size_t memory,
                      const std::function<void()>& on_wake);

    std::vector<Member> members_;
    bool is_gpu_;
    std::size_t streams_;
    std::size_t memory_;
    Layout layout_;
    BriefJobs brief_jobs_;
    std::filesystem::path cache_folder_;
    std::atomic<std::size_t> runs_ = 0; ///< in progress
    std::mutex mutex_;
};

} // namespace pairwarp
