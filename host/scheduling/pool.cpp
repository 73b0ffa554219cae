#include "scheduling/pool.hpp"

#include "backends/cache_file.hpp"
#include "backends/cpu/cpu.hpp"
#include "device/layout_timings.hpp"
#include "scheduling/layout_trials.hpp"

#include <algorithm>
#include <stdexcept>

namespace pairwarp {
namespace {

constexpr std::size_t fewest_rows = 2;

/// This keeps every index of a chunk within 32 bits.
constexpr std::size_t most_rows = std::size_t{1} << 20;

/// What a chunk needs whatever its size: tables of lines, buckets and the gaps between buffers.
constexpr std::size_t fixed_bytes = std::size_t{2} << 20;

/// The most items that a row is likely to put in one launch: a Groth16 proof's pairs.
constexpr std::size_t lanes_for_a_row = 4;

/// A job of one row with no more bytes than this is over before anyone could cancel it.
constexpr std::size_t most_brief_bytes = 4096;

/// Counts the calls of the process that are under way on GPUs.
class GpuCall {
public:
    explicit GpuCall(bool is_gpu) : step_(is_gpu ? 1 : 0) { count_ += step_; }
    ~GpuCall() { count_ -= step_; }
    GpuCall(const GpuCall&) = delete;
    GpuCall& operator=(const GpuCall&) = delete;

    [[nodiscard]] bool is_alone() const { return step_ == 1 && count_ == 1; }

private:
    static inline std::atomic<int> count_ = 0;
    int step_;
};

/// The end of a call is when its GPUs are idle, and when the sizes that its user has are known.
void time_layouts(const Curve& curve, std::vector<Worker> workers, const Progress& on_wake) {
    std::erase_if(workers, [&](const Worker& worker) {
        return worker.layout.timings == nullptr ||
               !worker.layout.timings->has_untimed(
                   most_trial_inputs(worker.device->traits(), curve, worker.layout));
    });
    if (workers.empty()) {
        return;
    }
    const Job job{curve, workers.size(), 0,
                  [](Workspace& work, std::size_t, std::size_t) { time_new_workloads(work); }};
    try {
        run_on_threads(job, cut(job, 1, 0), workers, on_wake);
    } catch (const DeviceError&) { // NOLINT(bugprone-empty-catch)
        // The call's own work is done and checked. If the fault lasts, the next call meets it.
    }
}

} // namespace

Pool::Pool(std::vector<std::shared_ptr<Device>> devices, const Options& options,
           const Layout* layout, Role role)
    : devices_(std::move(devices)), queues_(queues_per_gpu),
      max_memory_(options.max_memory > 0 ? options.max_memory : SIZE_MAX), layout_(layout),
      role_(role), warn_(options.warn), cache_folder_(cache_folder()) {
    if (!is_gpu()) {
        queues_ = options.threads > 0 ? options.threads : available_cores();
        layout_ = &thread_layout;
    }
    for (const std::shared_ptr<Device>& device : devices_) {
        if (layout_ == &shared_layout) {
            require_room_for_slots(device->traits());
        }
    }
}

std::size_t Pool::lanes() const {
    return traits().lanes * (is_gpu() ? devices_.size() : queues_);
}

std::size_t Pool::full_load() const {
    return std::min(traits().chunk_rows, most_rows) * queues_ * devices_.size();
}

/// When it is named, `shared` gets at least a warp. In "auto" it gets all that it can use, or none.
std::size_t Pool::slot_lanes(const Curve& curve, std::size_t rows, std::size_t spare_bytes) const {
    std::size_t wanted = 0;
    for (const std::shared_ptr<Device>& device : devices_) {
        const DeviceTraits& each = device->traits();
        if (can_hold_slots(each) &&
            (layout_ == &shared_layout || (layout_ == nullptr && each.has_warps))) {
            wanted = std::max(wanted, resident_slot_lanes(each, curve));
        }
    }
    wanted = std::min(wanted, round_up(lanes_for_a_row * (rows + spare_rows), WARP_LANES));
    const std::size_t affordable = spare_bytes / scratch_bytes(curve, WARP_LANES) * WARP_LANES;
    if (layout_ == &shared_layout) {
        return std::clamp<std::size_t>(affordable, WARP_LANES, wanted);
    }
    return affordable >= wanted ? wanted : 0;
}

Pool::Plan Pool::plan(const Job& job, std::size_t rows) const {
    const auto bytes_for = [&](std::size_t count) {
        return (std::max(count, fewest_rows) + spare_rows) * job.row_bytes();
    };
    const std::size_t least_scratch = scratch_bytes(job.curve, slot_lanes(job.curve, rows, 0));
    const std::size_t least = bytes_for(fewest_rows) + least_scratch;
    if (max_memory_ < least) {
        throw std::invalid_argument("max_memory is too small: this call needs at least " +
                                    std::to_string(least) + " bytes, and has " +
                                    std::to_string(max_memory_));
    }
    const std::size_t needed =
        role_ == Role::optional
            ? std::min(bytes_for(std::min(rows, lanes())) + least_scratch, max_memory_)
            : least;

    std::size_t memory = max_memory_;
    std::size_t largest_block = SIZE_MAX;
    std::size_t limit = most_rows;
    for (const std::shared_ptr<Device>& device : devices_) {
        const DeviceTraits& each = device->traits();
        const Room room = device->room(job.curve.stack_bytes(), idle_bytes(*device));
        if (room.free < room.stacks + needed) {
            throw OutOfMemory(each.id + " has too little memory: this call needs " +
                              std::to_string(room.stacks + needed) + " bytes, of which " +
                              std::to_string(room.stacks) + " are for the kernels' stacks, and " +
                              std::to_string(room.free) + " are free");
        }
        // The rest is left for other calls, and for other programs.
        memory = std::min(memory, std::max((room.free - room.stacks) / 3, needed));
        largest_block = std::min(largest_block, room.largest_block);
        limit = std::min({limit, each.chunk_rows * job.chunk_scale,
                          job.rows_share_work ? most_rows : 2 * each.least_chunk_rows});
    }
    const std::size_t queues = std::min(queues_, memory / least);
    memory = std::max(std::min(memory / queues, largest_block), least);
    const std::size_t slots =
        slot_lanes(job.curve, rows, std::min(memory / 2, memory - bytes_for(fewest_rows)));
    memory -= scratch_bytes(job.curve, slots);
    limit = std::min(limit, memory / job.row_bytes() - spare_rows);

    // Equal chunks, and as many for one core, or one GPU, as for another. A GPU gets two as soon as
    // each would fill it, so that the host's work on one is hidden by the device's on the other.
    const std::size_t parallel = is_gpu() ? devices_.size() : queues;
    const bool overlaps =
        is_gpu() && queues > 1 && rows >= 2 * parallel * traits().least_chunk_rows;
    const std::size_t count =
        round_up(std::max(divide_up(rows, limit), overlaps ? 2 * parallel : 1), parallel);
    return {
        queues, memory, limit,
        std::clamp(round_up(divide_up(rows, count), traits().lockstep_lanes), fewest_rows, limit),
        slots};
}

std::size_t Pool::chunk_rows(const Job& job, std::size_t rows) const {
    return plan(job, rows).chunk_rows;
}

/// An arena suits every job that is no larger, however that is cut.
std::vector<Worker> Pool::workers(const Job& job, const Plan& plan, Weight total,
                                  std::size_t count) const {
    const std::size_t rows = std::min(total.rows, plan.most_rows);
    const std::size_t extra_bytes =
        divide_up(total.extra_bytes, std::max<std::size_t>(total.rows, 1));
    const std::size_t expected = (rows + spare_rows) * job.row_bytes() + rows * extra_bytes;
    const std::size_t scratch = scratch_bytes(job.curve, plan.slot_lanes);
    std::vector<Worker> all;
    for (std::size_t k = 0; k < count; ++k) {
        const std::shared_ptr<Device>& device = devices_[k % devices_.size()];
        LayoutChoice layout{layout_};
        layout.slot_lanes = can_hold_slots(device->traits()) ? plan.slot_lanes : 0;
        if (layout_ == nullptr && device->traits().has_warps) {
            layout.timings = &LayoutTimings::of(cache_folder_, device->traits(), job.curve);
            if (layout.slot_lanes > 0) {
                layout.of_points = &layout.timings->choose_for_points(plan.chunk_rows);
            }
        } else if (layout_ == nullptr) {
            layout.fixed = &thread_layout;
        } else if (layout_ == &shared_layout) {
            layout.of_points = layout_;
        }
        all.push_back({device, layout, std::min(expected + fixed_bytes, plan.memory) + scratch,
                       plan.memory + scratch});
    }
    return all;
}

std::string Pool::run(const Job& job, const Progress& progress) const {
    const Weight total = total_weight(job);
    const Plan each = plan(job, total.rows);
    // Queues that start alike stay in step, and all leave their GPU idle between chunks. So if
    // there are more chunks than queues, one starts on half a chunk.
    const bool is_staggered = is_gpu() && each.chunk_rows > 2 * traits().least_chunk_rows &&
                              total.rows > each.queues * devices_.size() * each.chunk_rows;
    const std::vector<Piece> chunks =
        cut(job, each.chunk_rows, each.memory, is_staggered ? devices_.size() : 0);
    std::vector<Worker> crew =
        workers(job, each, total, std::min(chunks.size(), each.queues * devices_.size()));

    const std::span used =
        std::span(devices_).first(std::clamp<std::size_t>(crew.size(), 1, devices_.size()));
    std::string ids;
    for (const std::shared_ptr<Device>& device : used) {
        ids += (ids.empty() ? "" : ",") + device->traits().id;
        drop_idle_queues(*device, each.memory + scratch_bytes(job.curve, each.slot_lanes) + 1);
        if (const std::string notice = warn_ ? device->take_notice(job.curve.identifier) : "";
            !notice.empty()) {
            warn_(notice);
        }
    }

    const GpuCall call(is_gpu());
    try {
        if (role_ == Role::single_rows && total.rows == 1 &&
            total.extra_bytes <= most_brief_bytes) {
            run_here(job, chunks, crew.front(), progress);
        } else {
            run_on_threads(job, chunks, crew, progress);
        }
    } catch (const DeviceError&) {
        for (const std::shared_ptr<Device>& device : used) {
            drop_idle_queues(*device); // they may share the fault
        }
        throw;
    }
    if (call.is_alone() && !crew.empty()) {
        crew.resize(used.size());
        time_layouts(job.curve, std::move(crew), [&](std::size_t, std::size_t) {
            if (progress) {
                progress(total.rows, total.rows);
            }
        });
    }
    return ids;
}

} // namespace pairwarp
