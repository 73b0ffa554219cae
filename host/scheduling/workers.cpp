#include "scheduling/workers.hpp"

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace pairwarp {
namespace {

constexpr std::chrono::milliseconds heartbeat{50};

/// Destroying it stops its threads, and waits until they have stopped.
class Run {
public:
    Run(const Job& job, std::span<const Piece> chunks, std::size_t workers)
        : job_(job), chunks_(chunks), next_chunk_(workers), running_(workers) {
        threads_.reserve(workers);
    }

    ~Run() {
        cancelled_ = true;
        for (std::thread& thread : threads_) {
            if (was_forked()) {
                std::construct_at(&thread); // forgets a thread that only the parent has
            } else {
                thread.join();
            }
        }
    }

    void start(const Worker& worker) {
        threads_.emplace_back([this, &worker, first = threads_.size()] { work(worker, first); });
    }

    void work(const Worker& worker, std::size_t first_chunk) noexcept {
        std::exception_ptr failure;
        try {
            std::unique_ptr<Queue> queue = take_queue(worker.device);
            bool has_arena = true;
            for (std::size_t k = first_chunk; k < chunks_.size(); k = next_chunk_++) {
                run_chunk(worker, queue, has_arena, chunks_[k]);
                const std::scoped_lock lock(mutex_);
                done_ += chunks_[k].rows;
                changed_.notify_one();
            }
            keep_queue(std::move(queue));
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

    void wait(const Progress& progress) {
        std::size_t total = 0;
        for (const Piece& chunk : chunks_) {
            total += chunk.rows;
        }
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
            if (!finished && was_forked()) {
                throw Error("a call cannot go on in a forked child, which lacks its threads");
            }
        }
    }

private:
    /// By `progress`, or by a signal handler that it ran.
    [[nodiscard]] bool was_forked() const { return process_ != getpid(); }

    /// Other programs may have taken the memory that we counted on. Then each buffer is allocated
    /// apart, which wastes none. If that fails too, the items are halved until they fit.
    void run_chunk(const Worker& worker, std::unique_ptr<Queue>& queue, bool& has_arena,
                   Piece rest) {
        for (std::size_t length = rest.end - rest.begin; rest.begin < rest.end;) {
            length = std::min(length, rest.end - rest.begin);
            try {
                queue->arena().reserve(has_arena ? worker.arena_bytes : 0,
                                       length > 1 ? worker.most_bytes : SIZE_MAX);
                Workspace workspace(*queue, job_.curve, worker.layout, cancelled_);
                job_.run(workspace, rest.begin, rest.begin + length);
                rest.begin += length;
            } catch (const OutOfMemory&) {
                if (!std::exchange(has_arena, false)) {
                    if (length == 1) {
                        throw;
                    }
                    length = divide_up(length, 2);
                }
                queue.reset();
                drop_idle_queues(*worker.device);
                queue = std::make_unique<Queue>(worker.device);
            }
        }
    }

    pid_t process_ = getpid();
    const Job& job_;
    std::span<const Piece> chunks_;
    std::vector<std::thread> threads_;
    std::atomic<std::size_t> next_chunk_;
    std::atomic<bool> cancelled_ = false;

    std::mutex mutex_; // guards what follows
    std::condition_variable changed_;
    std::size_t running_;
    std::size_t done_ = 0;
    std::exception_ptr failure_;
};

} // namespace

void run_on_threads(const Job& job, std::span<const Piece> chunks, std::span<const Worker> workers,
                    const Progress& progress) {
    Run run(job, chunks, workers.size());
    for (const Worker& worker : workers) {
        run.start(worker);
    }
    run.wait(progress);
}

void run_here(const Job& job, std::span<const Piece> chunks, const Worker& worker,
              const Progress& progress) {
    Run run(job, chunks, 1);
    run.work(worker, 0);
    run.wait(progress);
}

} // namespace pairwarp
