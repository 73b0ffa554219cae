// What the pipelines for proofs share: a job of rows, each with faults of form and one equation.
#pragma once

#include "pipelines/points.hpp"
#include "pipelines/scheduler.hpp"
#include "pipelines/verdicts.hpp"

namespace pairwarp {

struct ProofCall {
    const Scheduler& scheduler;
    const Curve& curve;
    std::uint32_t security_bits;
    const Progress& progress;
};

/// Whether a cell is exactly `count` big-endian numbers below the curve's order.
Status scalars_status(const Curve& curve, const std::optional<Bytes>& cell, std::size_t count);

/// Of big-endian numbers, as wide as the first. The second must be no larger, and no wider.
std::vector<std::uint8_t> difference(Bytes minuend, Bytes subtrahend);

/// Decodes `cells` and then `known` in one launch. The latter are points that the CPU has accepted,
/// so a device that refuses one is faulty.
Decoded decode_with_known(Workspace& work, Group group, Cells cells, const Cells& known,
                          std::uint32_t format);

} // namespace pairwarp
