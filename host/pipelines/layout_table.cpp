#include "pipelines/layout_table.hpp"

#include "backends/cache_file.hpp"
#include "pipelines/segments.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

namespace pairwarp {
namespace {

/// Workloads count as alike within a factor of two. Below a warp's worth, only latency matters.
std::string kind_of(const Workload& workload) {
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(workload.inputs, 32));
    if (workload.stage == Workload::Stage::final_exponentiation) {
        return "final_exponentiation/" + std::to_string(size);
    }
    const std::size_t shared =
        divide_up(workload.inputs, std::max<std::size_t>(workload.outputs, 1));
    return "miller_loop/" + std::to_string(size) + "/" + std::to_string(std::bit_ceil(shared));
}

/// A layout with more lanes to a pairing finishes one sooner, but multiplies more. So it wins until
/// the time for its extra products passes the next layout's latency. Counts of instructions put
/// those points near a sixteenth and a half of the threads that fill the card.
Layout modelled_choice(const Workload& workload, std::size_t lanes) {
    if (workload.inputs <= lanes / 16) {
        return Layout::warp;
    }
    return workload.inputs <= lanes / 2 ? Layout::tile : Layout::thread;
}

} // namespace

std::filesystem::path LayoutTable::file_in(const std::filesystem::path& folder,
                                           const DeviceTraits& device, const Curve& curve) {
    return cache_path(folder, "layouts " PAIRWARP_VERSION " " + device.model + " " +
                                  std::string(curve.name) + ".txt");
}

LayoutTable::LayoutTable(std::filesystem::path file, std::size_t lanes)
    : file_(std::move(file)), lanes_(lanes) {
    read_file();
}

/// Each line is a kind of workload and a layout. Any other line is passed over.
void LayoutTable::read_file() {
    std::istringstream lines(read_cache(file_));
    for (std::string line; std::getline(lines, line);) {
        const std::size_t space = line.find(' ');
        const Layout layout = layout_named(line.substr(space + 1)).value_or(Layout::automatic);
        if (space != std::string::npos && layout != Layout::automatic) {
            fastest_.try_emplace(line.substr(0, space), layout);
        }
    }
}

Layout LayoutTable::choose(const Workload& workload) {
    const std::string kind = kind_of(workload);
    const std::scoped_lock lock(mutex_);
    if (const auto timed = fastest_.find(kind); timed != fastest_.end()) {
        return timed->second;
    }
    if (workload.inputs > 0) {
        untimed_.try_emplace(kind, workload);
    }
    return modelled_choice(workload, lanes_);
}

std::vector<Workload> LayoutTable::take_untimed() {
    const std::scoped_lock lock(mutex_);
    std::vector<Workload> workloads;
    for (const auto& [kind, workload] : std::exchange(untimed_, {})) {
        workloads.push_back(workload);
    }
    return workloads;
}

void LayoutTable::record(const Workload& workload, Layout fastest) {
    const std::scoped_lock lock(mutex_);
    fastest_[kind_of(workload)] = fastest;
    read_file(); // another process may have added to it
    std::string text;
    for (const auto& [kind, layout] : fastest_) {
        text += kind + " " + std::string(name_of(layout)) + "\n";
    }
    write_cache(file_, text);
}

} // namespace pairwarp
