#include "backends/cuda/trace.hpp"

#include <fstream>

namespace pairwarp::cuda {

void record(CUevent& event, CUstream stream) {
    check(driver().cuEventCreate(&event, CU_EVENT_DEFAULT), "create an event");
    check(driver().cuEventRecord(event, stream), "record an event");
}

void Trace::open(const Launch& launch, CUstream stream) {
    if (!file_.empty()) {
        entries_.push_back({std::string(launch.module) + " " + std::string(launch.kernel) + " " +
                            std::to_string(launch.threads)});
        record(entries_.back().start, stream);
    }
}

void Trace::close(CUstream stream) {
    if (!file_.empty()) {
        record(entries_.back().end, stream);
    }
}

void Trace::write(CUevent origin) {
    if (entries_.empty()) {
        return;
    }
    std::string lines;
    for (const Entry& entry : entries_) {
        lines += entry.label;
        for (CUevent event : {entry.start, entry.end}) {
            float milliseconds = 0;
            check(driver().cuEventElapsedTime(&milliseconds, origin, event), "time a kernel");
            lines += " " + std::to_string(milliseconds);
        }
        lines += '\n';
    }
    discard(driver());
    std::ofstream(file_, std::ios::app) << lines;
}

void Trace::discard(const Driver& api) noexcept {
    for (const Entry& entry : entries_) {
        for (CUevent event : {entry.start, entry.end}) {
            if (event != nullptr) {
                api.cuEventDestroy(event);
            }
        }
    }
    entries_.clear();
}

} // namespace pairwarp::cuda
