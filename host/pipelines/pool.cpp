#include "pipelines/pool.hpp"

#include "backends/cache_file.hpp"
#include "backends/cpu/cpu.hpp"
#include "pipelines/layout_timing.hpp"
#include "pipelines/segments.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <stdexcept>
#include <thread>

namespace pairwarp {
namespace {

constexpr std::size_t streams_per_gpu = 2;

constexpr std::size_t fewest_rows = 2;

/// This keeps every index of a chunk within 32 bits.
constexpr std::size_t most_rows = std::size_t{1} << 20;

constexpr std::chrono::milliseconds heartbeat{50};

/// A job of one row with no more bytes than this is over before anyone could cancel it.
constexpr std::size_t most_brief_bytes = 4096;

} // namespace

/// The threads of one call. Destroying it stops them, and waits until they have stopped.
class Pool::Run {
public:
    Run(Pool& pool, const Job& job, std::vector<Piece> chunks)
        : pool_(pool), job_(job), chunks_(std::move(chunks)) {
        ++pool_.runs_;
    }

    ~Run() {
        cancelled_ = true;
        for (std::thread& thread : threads_) {
            thread.join();
        }
        --pool_.runs_;
    }

    /// Throws the first failure of any thread.
    void complete(std::size_t threads, std::size_t memory, const Progress& progress,
                  std::size_t total) {
        start(threads, memory);
        wait(progress, total);
    }

    /// The same with no other thread, and so with no way to cancel.
    void complete_here(std::size_t memory, const Progress& progress, std::size_t total) {
        next_chunk_ = running_ = 1;
        work(0, memory);
        wait(progress, total);
    }

private:
    /// Thread k starts on chunk k, so that every device has some of even a small job.
    void start(std::size_t threads, std::size_t memory) {
        next_chunk_ = threads;
        running_ = threads;
        threads_.reserve(threads);
        for (std::size_t k = 0; k < threads; ++k) {
            threads_.emplace_back([this, k, memory] { work(k, memory); });
        }
    }

    void wait(const Progress& progress, std::size_t total) {
        for (bool finished = false; !finished;) {
            std::unique_lock lock(mutex_);
            if (running_ > 0 && !failure_) {
                changed_.wait_for(lock, heartbeat);
            }
            if (failure_) {
                std::rethrow_exception(failure_);
            }
            finished = running_ == 0;
            const std::size_t done = done_;
            lock.unlock();
            if (progress) {
                progress(done, total);
            }
        }
    }

    /// Other programs may have taken the memory that we counted on. Then the runs of items are
    /// halved, on a new stream, until they fit or are single items.
    void run_items(Member& member, std::unique_ptr<Stream>& stream, std::size_t memory,
                   std::size_t begin, std::size_t end) {
        for (std::size_t length = end - begin; begin < end;) {
            try {
                Workspace workspace(*member.device, *stream, job_.curve, pool_.layout_, cancelled_,
                                    pool_.layout_table(member, job_.curve));
                length = std::min(length, end - begin);
                job_.run(workspace, begin, begin + length);
                begin += length;
            } catch (const OutOfMemory&) {
                if (length == 1) {
                    throw;
                }
                length = divide_up(length, 2);
                stream.reset();
                stream = member.device->open_stream(memory);
            }
        }
    }

    void work(std::size_t first_chunk, std::size_t memory) noexcept {
        std::exception_ptr failure;
        try {
            Member& member = pool_.members_[first_chunk % pool_.members_.size()];
            std::unique_ptr<Stream> stream = pool_.take_stream(member, memory);
            for (std::size_t k = first_chunk; k < chunks_.size(); k = next_chunk_++) {
                run_items(member, stream, memory, chunks_[k].begin, chunks_[k].end);
                const std::scoped_lock lock(mutex_);
                done_ += chunks_[k].rows;
                changed_.notify_one();
            }
            pool_.keep_stream(member, std::move(stream), memory);
        } catch (...) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock(mutex_);
        if (!failure_) {
            failure_ = failure;
        }
        --running_;
        changed_.notify_one();
    }

    Pool& pool_;
    const Job& job_;
    const std::vector<Piece> chunks_;
    std::vector<std::thread> threads_;
    std::atomic<std::size_t> next_chunk_ = 0;
    std::atomic<bool> cancelled_ = false;

    std::mutex mutex_; // guards what follows
    std::condition_variable changed_;
    std::size_t running_ = 0;
    std::size_t done_ = 0;
    std::exception_ptr failure_;
};

Pool::Pool(std::vector<std::shared_ptr<Device>> devices, const Options& options, Layout layout,
           BriefJobs brief_jobs)
    : is_gpu_(devices.front()->traits().is_gpu), streams_(streams_per_gpu),
      memory_(options.max_memory > 0 ? options.max_memory : SIZE_MAX), layout_(layout),
      brief_jobs_(brief_jobs), cache_folder_(cache_folder()) {
    if (!is_gpu_) {
        streams_ = options.threads > 0 ? options.threads : available_cores();
        layout_ = Layout::thread;
    }
    for (std::shared_ptr<Device>& device : devices) {
        memory_ = std::min(memory_, device->traits().memory);
        if (layout_ == Layout::automatic && !device->traits().has_warps) {
            layout_ = Layout::thread;
        }
        members_.push_back({std::move(device), {}});
    }
}

std::string Pool::name_of(std::size_t members) const {
    std::string name;
    for (std::size_t k = 0; k < members; ++k) {
        name += (k > 0 ? "," : "") + members_[k].device->traits().id;
    }
    return name;
}

std::size_t Pool::lanes() const {
    return members_.front().device->traits().lanes * (is_gpu_ ? members_.size() : streams_);
}

Pool::Share Pool::share(std::size_t row_bytes) const {
    const std::size_t least = (fewest_rows + spare_rows) * row_bytes;
    if (memory_ < least) {
        throw std::invalid_argument("max_memory is too small: this call needs at least " +
                                    std::to_string(least) + " bytes, and has " +
                                    std::to_string(memory_));
    }
    const std::size_t streams = std::min(streams_, memory_ / least);
    return {streams, memory_ / streams};
}

std::size_t Pool::chunk_rows(const Curve& curve, std::size_t elements_per_row,
                             std::size_t rows) const {
    const std::size_t row_bytes = elements_per_row * curve.stored_bytes;
    const Share each = share(row_bytes);
    std::size_t limit = std::min(most_rows, each.memory / row_bytes - spare_rows);
    for (const Member& member : members_) {
        limit = std::min(limit, member.device->traits().chunk_rows);
    }
    // Equal chunks, and as many for one core, or one GPU, as for another.
    const std::size_t parallel = is_gpu_ ? members_.size() : each.streams;
    const std::size_t count = round_up(std::max<std::size_t>(divide_up(rows, limit), 1), parallel);
    const std::size_t granule = members_.front().device->traits().granule;
    return std::clamp(round_up(divide_up(rows, count), granule), fewest_rows, limit);
}

std::string Pool::run(const Job& job, const Progress& progress) {
    const Share each = share(job.elements_per_row * job.curve.stored_bytes);
    const Weight weight = total_weight(job);
    const std::size_t total = weight.rows;
    std::vector<Piece> chunks =
        cut(job, chunk_rows(job.curve, job.elements_per_row, total), each.memory);

    const std::size_t threads = std::min(chunks.size(), each.streams * members_.size());
    if (brief_jobs_ == BriefJobs::on_the_caller && total == 1 &&
        weight.extra_bytes <= most_brief_bytes) {
        Run(*this, job, std::move(chunks)).complete_here(each.memory, progress, total);
    } else {
        Run(*this, job, std::move(chunks)).complete(threads, each.memory, progress, total);
    }
    const std::size_t used = std::clamp<std::size_t>(threads, 1, members_.size());
    if (layout_ == Layout::automatic && threads > 0 && runs_ == 0) {
        time_layouts(job.curve, used, each.memory, [&] {
            if (progress) {
                progress(total, total);
            }
        });
    }
    return name_of(used);
}

/// The end of a call is when its GPUs are idle, and when the sizes that its user has are known.
void Pool::time_layouts(const Curve& curve, std::size_t members, std::size_t memory,
                        const std::function<void()>& on_wake) {
    const Job job{curve, members, 0,
                  [](Workspace& work, std::size_t, std::size_t) { time_new_workloads(work); }};
    try {
        Run(*this, job, std::vector(members, Piece{0, 1, 0}))
            .complete(members, memory, [&](std::size_t, std::size_t) { on_wake(); }, 0);
    } catch (const DeviceError&) { // NOLINT(bugprone-empty-catch)
        // The call's own work is done and checked. If the fault lasts, the next call meets it.
    }
}

LayoutTable* Pool::layout_table(Member& member, const Curve& curve) {
    if (layout_ != Layout::automatic) {
        return nullptr;
    }
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<LayoutTable>& table = member.layout_tables[&curve];
    if (!table) {
        const DeviceTraits& device = member.device->traits();
        table = std::make_unique<LayoutTable>(LayoutTable::file_in(cache_folder_, device, curve),
                                              device.lanes);
    }
    return table.get();
}

std::unique_ptr<Stream> Pool::take_stream(Member& member, std::size_t memory) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(member.idle_memory, memory) != memory) {
        member.idle_streams.clear();
    }
    if (member.idle_streams.empty()) {
        return member.device->open_stream(memory);
    }
    std::unique_ptr<Stream> stream = std::move(member.idle_streams.back());
    member.idle_streams.pop_back();
    return stream;
}

void Pool::keep_stream(Member& member, std::unique_ptr<Stream> stream, std::size_t memory) {
    const std::scoped_lock lock(mutex_);
    if (member.idle_memory == memory && member.idle_streams.size() < streams_) {
        member.idle_streams.push_back(std::move(stream));
    }
}

} // namespace pairwarp
