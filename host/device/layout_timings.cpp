#include "device/layout_timings.hpp"

#include "backends/cache_file.hpp"
#include "backends/process.hpp"

#include <algorithm>
#include <bit>
#include <sstream>
#include <tuple>

namespace pairwarp {
namespace {

/// Workloads count as alike within a factor of two. Below a warp's worth, only latency matters.
std::string kind_of(const Workload& workload) {
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(workload.inputs, 32));
    if (workload.stage == Workload::Stage::final_exponentiation) {
        return "final_exponentiation/" + std::to_string(size);
    }
    const std::size_t shared =
        rows_per_lane(workload.inputs, std::max<std::size_t>(workload.outputs, 1));
    return "miller_loop/" + std::to_string(size) + "/" + std::to_string(std::bit_ceil(shared));
}

const Layout& modelled_choice(const Workload& workload, std::size_t lanes) {
    const double filled = static_cast<double>(workload.inputs) / static_cast<double>(lanes);
    return *std::ranges::find_if(
        layouts, [filled](const Layout& layout) { return filled <= layout.modelled_limit; });
}

} // namespace

std::filesystem::path LayoutTimings::file_in(const std::filesystem::path& folder,
                                             const DeviceTraits& device, const Curve& curve) {
    return cache_path(folder, "layouts " PAIRWARP_VERSION " " + device.model + " " +
                                  std::string(curve.name) + ".txt");
}

LayoutTimings& LayoutTimings::of(const std::filesystem::path& folder, const DeviceTraits& device,
                                 const Curve& curve) {
    using Key = std::tuple<std::filesystem::path, std::string, const Curve*>;
    const ProcessLock lock;
    static auto* const all = new std::map<Key, LayoutTimings>;
    return all
        ->try_emplace({folder, device.model, &curve}, file_in(folder, device, curve), device.lanes)
        .first->second;
}

LayoutTimings::LayoutTimings(std::filesystem::path file, std::size_t lanes)
    : file_(std::move(file)), lanes_(lanes) {
    read_file();
}

/// Each line is a kind of workload and a layout. Any other line is passed over.
void LayoutTimings::read_file() {
    std::istringstream lines(read_cache(file_));
    for (std::string line; std::getline(lines, line);) {
        const std::size_t space = line.find(' ');
        const Layout* layout = layout_named(line.substr(space + 1));
        if (space != std::string::npos && layout != nullptr) {
            fastest_.try_emplace(line.substr(0, space), layout);
        }
    }
}

const Layout& LayoutTimings::choose(const Workload& workload) {
    const std::string kind = kind_of(workload);
    const std::scoped_lock lock(mutex_);
    if (const auto timed = fastest_.find(kind); timed != fastest_.end()) {
        return *timed->second;
    }
    if (workload.inputs > 0) {
        untimed_.try_emplace(kind, workload);
    }
    return modelled_choice(workload, lanes_);
}

const Layout& LayoutTimings::choose_for_points(std::size_t rows) {
    const std::scoped_lock lock(mutex_);
    const auto wins = [this](const Layout& layout) {
        return std::ranges::count_if(fastest_, [&](const auto& timed) {
            return timed.first.starts_with("miller_loop") && *timed.second == layout;
        });
    };
    const bool is_large =
        modelled_choice({Workload::Stage::miller_loop, rows, rows}, lanes_).team_lanes == 1;
    return is_large && wins(shared_layout) >= wins(thread_layout) ? shared_layout : thread_layout;
}

bool LayoutTimings::has_untimed(std::size_t most_inputs) {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(
        untimed_, [&](const auto& noted) { return noted.second.inputs <= most_inputs; });
}

std::vector<Workload> LayoutTimings::take_untimed(std::size_t most_inputs) {
    const std::scoped_lock lock(mutex_);
    std::vector<Workload> workloads;
    for (auto& [kind, workload] : std::exchange(untimed_, {})) {
        if (workload.inputs <= most_inputs) {
            workloads.push_back(workload);
        } else {
            untimed_.emplace(kind, workload);
        }
    }
    return workloads;
}

void LayoutTimings::record(const Workload& workload, const Layout& fastest) {
    const std::scoped_lock lock(mutex_);
    fastest_[kind_of(workload)] = &fastest;
    read_file(); // another process may have added to it
    std::string text;
    for (const auto& [kind, layout] : fastest_) {
        text += kind + " " + std::string(layout->name) + "\n";
    }
    write_cache(file_, text);
}

} // namespace pairwarp
