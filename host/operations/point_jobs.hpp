// Jobs whose results are points: scalar multiples, hashes, and points that have been checked.
#pragma once

#include "scheduling/scheduler.hpp"
#include "stages/encoding.hpp"

namespace pairwarp {

struct EncodedPoints {
    Result rows; ///< each input's fault, or Status::valid. It names no culprit.
    Matrix encoded;
};

/// Where a job's points lie, and the formats in which they are read and written.
struct PointKind {
    const Curve& curve;
    Group group;
    std::uint32_t read;
    std::uint32_t written;
};

/// Decodes points, and checks their subgroup. Infinity has its status. A bad point's bytes mean
/// nothing.
EncodedPoints check_points(const Scheduler& scheduler, const PointKind& kind, const Column& points,
                           const Progress& progress);

/// The same for a few points, on the calling thread.
EncodedPoints check_points_here(const PointKind& kind, const ByteRows& points);

/// Multiples of `points`, or of the generator. Each scalar is as wide as the curve's order.
EncodedPoints multiply_points(const Scheduler& scheduler, const PointKind& kind,
                              const Column& scalars, const std::optional<Column>& points,
                              const Progress& progress);

EncodedPoints hash_messages(const Scheduler& scheduler, const PointKind& kind,
                            const Column& messages, Bytes tag, const Progress& progress);

} // namespace pairwarp
