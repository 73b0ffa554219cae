#include "pipelines/witness.hpp"

#include "backends/cpu/cpu.hpp"

#include <algorithm>

namespace pairwarp {

Witness::Witness(const Curve& curve)
    : device_(open_cpu_device("", product_modules())), stream_(device_->open_stream(SIZE_MAX)),
      workspace_(*device_, *stream_, curve, Layout::thread, never_cancelled_) {}

void require_known_answer(const Workspace& suspect, Bytes results, Bytes expected) {
    if (results.size() < expected.size() ||
        !std::ranges::equal(results.last(expected.size()), expected)) {
        suspect.report_fault("it got a known answer wrong");
    }
}

} // namespace pairwarp
