// The CPU as a second opinion on a GPU's work.
#pragma once

#include "stages/points.hpp"

namespace pairwarp {

/// A workspace on the CPU, for a few rows whose results a GPU must reproduce. It runs on the
/// calling thread, and on one lane, since so few would leave a vector's idle.
class CpuOracle {
public:
    explicit CpuOracle(const Curve& curve);

    [[nodiscard]] Workspace& workspace() { return workspace_; }

private:
    Queue queue_;
    Workspace workspace_;
};

/// The points that the CPU makes from a group's two canary points, in the "affine" encoding.
template <class Make>
Encoded on_the_cpu(const Curve& curve, Group group, const Make& make) {
    CpuOracle oracle(curve);
    Workspace& cpu = oracle.workspace();
    const Array canaries = constant_points(cpu, group, curve.canaries[degree(group) - 1]);
    return encode_points(cpu, group, make(cpu, canaries), affine_format);
}

/// The first `count` of a group's two canary points, in the "affine" encoding, if the workspace is
/// a GPU's. A CPU is given none.
Bytes canary_points(const Workspace& work, Group group, std::size_t count = 2);

/// A number below the curve's order, with nothing special about its digits.
inline Bytes canary_scalar(const Curve& curve) {
    return Bytes(curve.canaries[0]).subspan(1, curve.order.size() - 1);
}

/// Throws a DeviceError against `suspect` unless `results` end with the bytes `expected`.
void require_known_answer(const Workspace& suspect, Bytes results, Bytes expected);

/// The same for what `compute` gives in a workspace on the CPU. Returns the results before that.
template <class Compute>
Encoded without_known_answer(const Workspace& suspect, Encoded results, const Compute& compute) {
    CpuOracle oracle(suspect.curve());
    const Encoded known = compute(oracle.workspace());
    require_known_answer(suspect, results, known);
    results.resize(results.size() - known.size());
    return results;
}

} // namespace pairwarp
