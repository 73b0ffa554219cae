#include "pipelines/scheduler.hpp"

#include "backends/cpu/cpu.hpp"
#include "backends/registry.hpp"
#include "pairwarp/errors.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

/// "auto" leaves the CPU when each of its lanes would have more rows than this. That is some 70 ms
/// of work, about what the model gives for a nearly idle GPU to pass one chunk through.
constexpr std::size_t rows_per_lane_for_gpu = 128;

Layout parse_layout(const std::string& name) {
    if (const std::optional<Layout> layout = layout_named(name)) {
        return *layout;
    }
    throw std::invalid_argument("unknown layout \"" + name + "\": use auto, warp, tile or thread");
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

/// One row leaves seven of IFMA's lanes idle, and is done sooner with ADX. Null if the user named a
/// path, or the CPU lacks either.
std::unique_ptr<Pool> open_single_row_pool(const Options& options, Catalog catalog) {
    const bool is_free = options.devices == std::vector<std::string>{"auto"} ||
                         options.devices == std::vector<std::string>{"cpu"};
    if (!is_free || !std::ranges::all_of(list_cpu_devices(catalog), &DeviceInfo::usable)) {
        return nullptr;
    }
    return std::make_unique<Pool>(std::vector{open_device("cpu:adx", catalog)}, options,
                                  Layout::thread, Pool::BriefJobs::on_the_caller);
}

} // namespace

Scheduler::Scheduler(Options options, Catalog catalog)
    : options_(std::move(options)), catalog_(catalog), layout_(parse_layout(options_.layout)),
      automatic_(options_.devices == std::vector<std::string>{"auto"}),
      pool_(std::make_unique<Pool>(open_devices(options_.devices, catalog), options_, layout_)),
      single_row_pool_(open_single_row_pool(options_, catalog)) {}

std::shared_ptr<Pool> Scheduler::automatic_gpu() const {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(looked_for_gpu_, true)) {
        if (std::shared_ptr<Device> device = open_default_gpu(catalog_)) {
            gpu_ = std::make_shared<Pool>(std::vector{std::move(device)}, options_, layout_);
        }
    }
    return gpu_;
}

void Scheduler::with_pool(std::size_t rows, const std::function<void(Pool&)>& task,
                          ResidentData data) const {
    if (automatic_ && rows > rows_per_lane_for_gpu * pool_->lanes()) {
        std::shared_ptr<Pool> gpu;
        try {
            gpu = automatic_gpu();
            if (gpu) {
                task(*gpu);
                return;
            }
        } catch (const DeviceError& error) {
            std::unique_lock lock(mutex_);
            const bool is_news = std::exchange(gpu_, nullptr) == gpu;
            lock.unlock();
            if (is_news && options_.warn) {
                options_.warn(std::string(error.what()) + "; using the CPU");
            }
        }
    }
    task(single_row_pool_ && rows == 1 && data == ResidentData::none ? *single_row_pool_ : *pool_);
}

std::string Scheduler::run(const Job& job, const Progress& progress, ResidentData data) const {
    std::string devices;
    with_pool(total_weight(job).rows, [&](Pool& pool) { devices = pool.run(job, progress); }, data);
    return devices;
}

} // namespace pairwarp
