// Jobs whose results are points: scalar multiples and hashes.
#pragma once

#include "pipelines/encoding.hpp"
#include "pipelines/scheduler.hpp"

namespace pairwarp {

struct Points {
    Result rows; ///< each input's fault, or Status::valid
    Matrix encoded;
};

/// Where a job's points lie, and how they are spelled.
struct PointKind {
    const Curve& curve;
    Group group;
    Encoding encoding;
};

/// Multiples of `points`, or of the generator. Each scalar is as wide as the curve's order.
Points multiply_points(const Scheduler& scheduler, const PointKind& kind, const Column& scalars,
                       const std::optional<Column>& points, const Progress& progress);

Points hash_messages(const Scheduler& scheduler, const PointKind& kind, const Column& messages,
                     Bytes tag, const Progress& progress);

} // namespace pairwarp
