#include "scheduling/scheduler.hpp"

#include "backends/cpu/cpu.hpp"
#include "backends/process.hpp"
#include "backends/registry.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

/// "auto" leaves the CPU when each of its lanes would have more rows than this. That is some 70 ms
/// of work, about what the model gives for a nearly idle GPU to pass one chunk through.
constexpr std::size_t rows_per_lane_for_gpu = 128;

/// Enough to hide what a caller spends on each batch.
constexpr std::size_t least_batch_rows = std::size_t{1} << 15;

/// Null for "auto".
const Layout* parse_layout(const std::string& name) {
    const Layout* layout = layout_named(name);
    if (layout == nullptr && name != "auto") {
        std::string names;
        for (const Layout& known : layouts) {
            names += (&known == &layouts.back() ? " or " : ", ") + std::string(known.name);
        }
        throw std::invalid_argument("unknown layout \"" + name + "\": use auto" + names);
    }
    return layout;
}

std::vector<std::shared_ptr<Device>> open_devices(const std::vector<std::string>& ids,
                                                  Catalog catalog) {
    if (ids.empty()) {
        throw std::invalid_argument("the list of devices is empty");
    }
    std::vector<std::shared_ptr<Device>> devices;
    for (const std::string& id : ids) {
        if (ids.size() > 1 && (id == "auto" || id.starts_with("cpu"))) {
            throw std::invalid_argument("only GPUs can share a call, and \"" + id +
                                        "\" is not one");
        }
    }
    for (const std::string& id : ids) {
        std::shared_ptr<Device> device = open_device(id == "auto" ? "cpu" : id, catalog);
        for (const std::shared_ptr<Device>& earlier : devices) {
            if (earlier->traits().id == device->traits().id) {
                throw std::invalid_argument("the list of devices has " + id + " twice");
            }
        }
        devices.push_back(std::move(device));
    }
    return devices;
}

} // namespace

class Scheduler::Pools {
public:
    Pools(Options options, Catalog catalog)
        : options_(std::move(options)), catalog_(catalog), layout_(parse_layout(options_.layout)),
          named_(open_devices(options_.devices, catalog), options_, layout_) {
        if (is_automatic() || options_.devices.front() == "cpu") {
            scalar_.emplace(std::vector{open_scalar_device(catalog)}, options_, layout_,
                            Pool::Role::single_rows);
        }
    }

    [[nodiscard]] bool is_automatic() const { return options_.devices.front() == "auto"; }

    /// The fewest rows for which "auto" takes a GPU.
    [[nodiscard]] std::size_t rows_for_gpu() const {
        return rows_per_lane_for_gpu * named_.lanes() + 1;
    }

    /// The named devices, or the CPU for "auto". With "cpu" too, `rows` picks the path.
    [[nodiscard]] const Pool& named(std::size_t rows) const {
        return scalar_ && rows <= named_.traits().scalar_rows ? *scalar_ : named_;
    }

    /// Whether the task was done on the GPU that "auto" takes.
    bool try_gpu(const std::function<void(const Pool&)>& task) {
        try {
            const std::shared_ptr<const Pool> pool = gpu();
            if (pool) {
                task(*pool);
            }
            return pool != nullptr;
        } catch (const DeviceError& error) {
            give_up_gpu(error);
            return false;
        }
    }

private:
    /// Opening or closing a GPU takes long, so neither is done under the lock.
    std::shared_ptr<const Pool> gpu() {
        if (const ProcessLock lock; has_looked_) {
            return gpu_;
        }
        std::shared_ptr<const Pool> opened;
        if (std::shared_ptr<Device> device = open_default_gpu(catalog_)) {
            opened = std::make_shared<Pool>(std::vector{std::move(device)}, options_, layout_,
                                            Pool::Role::optional);
        }
        const ProcessLock lock;
        if (!std::exchange(has_looked_, true)) {
            gpu_ = std::move(opened);
        }
        return gpu_;
    }

    void give_up_gpu(const DeviceError& error) {
        std::shared_ptr<const Pool> closed;
        {
            const ProcessLock lock;
            has_looked_ = true;
            closed.swap(gpu_);
        }
        if (!has_warned_.exchange(true) && options_.warn) {
            options_.warn(std::string(error.what()) + "; using the CPU");
        }
    }

    Options options_;
    Catalog catalog_;
    const Layout* layout_;
    Pool named_;
    std::optional<Pool> scalar_;
    std::atomic<bool> has_warned_ = false;

    bool has_looked_ = false; // this and the next are under the ProcessLock
    std::shared_ptr<const Pool> gpu_;
};

Scheduler::Scheduler(Options options, Catalog catalog)
    : pools_(std::make_shared<Pools>(std::move(options), catalog)) {}

Scheduler Scheduler::for_job(std::size_t rows) const {
    Scheduler decided = *this;
    decided.job_rows_ = rows;
    return decided;
}

std::size_t Scheduler::batch_rows() const {
    std::size_t rows = 0;
    with_pool(0, [&](const Pool& pool) { rows = pool.full_load(); });
    const bool is_undecided = pools_->is_automatic() && !job_rows_;
    return std::max({rows, least_batch_rows, is_undecided ? pools_->rows_for_gpu() : 0});
}

void Scheduler::with_pool(std::size_t rows, const std::function<void(const Pool&)>& task,
                          ResidentData data) const {
    const std::size_t job_rows = std::max(rows, job_rows_.value_or(0));
    const bool wants_gpu = pools_->is_automatic() && job_rows >= pools_->rows_for_gpu();
    if (!wants_gpu || !pools_->try_gpu(task)) {
        const bool may_move = rows > 0 && data == ResidentData::none;
        task(pools_->named(may_move ? job_rows : SIZE_MAX));
    }
}

std::string Scheduler::run(const Job& job, const Progress& progress, ResidentData data) const {
    std::string devices;
    with_pool(
        total_weight(job).rows, [&](const Pool& pool) { devices = pool.run(job, progress); }, data);
    return devices;
}

} // namespace pairwarp
