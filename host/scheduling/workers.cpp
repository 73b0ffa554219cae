#include "scheduling/workers.hpp"

#include <pthread.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <system_error>

namespace pairwarp {
namespace {

constexpr std::chrono::milliseconds heartbeat{50};

/// A CPU's affine Miller loops take most of a megabyte, which is more than a std::thread has under
/// musl, on macOS, or after a low `ulimit -s`.
constexpr std::size_t stack_bytes = std::size_t{8} << 20;

/// Destroying it stops its threads, and waits until they have stopped.
class Run {
public:
    Run(const Job& job, std::span<const Piece> chunks, std::size_t workers)
        : job_(job), chunks_(chunks), next_chunk_(workers), running_(workers) {
        threads_.reserve(workers);
    }

    ~Run() {
        cancelled_ = true;
        if (!was_forked()) { // or else only the parent has the threads
            for (const Thread& thread : threads_) {
                pthread_join(thread.handle, nullptr);
            }
        }
    }

    void start(const Worker& worker) {
        const auto body = [](void* argument) -> void* {
            const Thread& self = *static_cast<const Thread*>(argument);
            self.run->work(*self.worker, self.first_chunk);
            return nullptr;
        };
        threads_.push_back({this, &worker, threads_.size()});
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, stack_bytes);
        const int error =
            pthread_create(&threads_.back().handle, &attributes, body, &threads_.back());
        pthread_attr_destroy(&attributes);
        if (error != 0) {
            threads_.pop_back();
            throw std::system_error(error, std::generic_category(), "cannot start a thread");
        }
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
    struct Thread {
        Run* run;
        const Worker* worker;
        std::size_t first_chunk;
        pthread_t handle{};
    };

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
    std::vector<Thread> threads_; ///< reserved, so that none moves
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
