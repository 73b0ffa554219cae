#include "pipelines/witness.hpp"

#include "backends/cpu/cpu.hpp"
#include "pipelines/points.hpp"

#include <algorithm>

namespace pairwarp {

Witness::Witness(const Curve& curve)
    : device_(open_cpu_device("", product_modules())), stream_(device_->open_stream(SIZE_MAX)),
      workspace_(*device_, *stream_, curve, Layout::thread, never_cancelled_) {}

Generators::Generators(const Curve& curve, std::uint32_t format) {
    Witness witness(curve);
    Workspace& cpu = witness.workspace();
    const auto spell = [&](Group group, const auto& points) {
        return encode_points(cpu, group, constant_point(cpu, group, points[degree(group) - 1]),
                             format);
    };
    p = spell(Group::g1, curve.generators);
    minus_p = spell(Group::g1, curve.negated_generators);
    q = spell(Group::g2, curve.generators);
    minus_q = spell(Group::g2, curve.negated_generators);
}

void require_known_answer(const Workspace& suspect, Bytes results, Bytes expected) {
    if (results.size() < expected.size() ||
        !std::ranges::equal(results.last(expected.size()), expected)) {
        suspect.report_fault("it got a known answer wrong");
    }
}

} // namespace pairwarp
