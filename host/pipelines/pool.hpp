// Cuts a job into chunks that fit, and runs them on the streams of some devices.
#pragma once

#include "pairwarp/devices.hpp"
#include "pipelines/layout_table.hpp"

#include <functional>
#include <mutex>

namespace pairwarp {

/// What an item counts for when a job is cut up.
struct Weight {
    std::size_t rows = 1;
    std::size_t extra_bytes = 0; ///< beyond the memory of its rows: a long message, say
};

/// Work on `items` items, any run of which can be done apart from the rest.
struct Job {
    const Curve& curve;
    std::size_t items;

    /// A bound on the Fp elements that a row keeps on the device at once.
    std::size_t elements_per_row;

    /// Does items [begin, end). It is called from several threads, and may be called again for the
    /// same items if a device fails or runs out of memory, so it must overwrite its results.
    std::function<void(Workspace&, std::size_t begin, std::size_t end)> run;

    /// Empty if every item is one plain row.
    std::function<Weight(std::size_t item)> weigh = {};

    /// Whether it reads data that is kept on each device, and is costly to put on another.
    bool reads_resident_data = false;
};

std::size_t total_rows(const Job& job);

/// Room for `rows` verdicts, none of which is written yet.
inline Result blank_result(std::size_t rows) {
    return {std::vector<Status>(rows), std::vector<Argument>(rows), ""};
}

/// A row of `width` bytes for each of a job's items. Clearing gigabytes takes long enough that
/// `progress` must hear of it, or the call could not be cancelled meanwhile.
Matrix allocate_results(const Job& job, std::size_t width, const Progress& progress);

/// One CPU, or one or more GPUs. Each stream is driven by a host thread of its own: on a CPU that
/// is a core's work, and on a GPU one stream copies while another computes.
class Pool {
public:
    Pool(std::vector<std::shared_ptr<Device>> devices, const Options& options, Layout layout);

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
    std::filesystem::path cache_folder_;
    std::atomic<std::size_t> runs_ = 0; ///< in progress
    std::mutex mutex_;
};

} // namespace pairwarp
