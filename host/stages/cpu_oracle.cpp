#include "stages/cpu_oracle.hpp"

#include "backends/cpu/cpu.hpp"

#include <algorithm>

namespace pairwarp {

CpuOracle::CpuOracle(const Curve& curve)
    : queue_(open_scalar_device(product_modules())), workspace_(queue_, curve) {}

Bytes canary_points(const Workspace& work, Group group, std::size_t count) {
    const Bytes both = work.curve().canaries[degree(group) - 1];
    return both.first(work.device().is_gpu ? both.size() / 2 * count : 0);
}

void require_known_answer(const Workspace& suspect, Bytes results, Bytes expected) {
    if (results.size() < expected.size() ||
        !std::ranges::equal(results.last(expected.size()), expected)) {
        suspect.report_fault("it got a known answer wrong");
    }
}

} // namespace pairwarp
