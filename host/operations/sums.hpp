// Sums of points, and of their multiples, over groups of rows.
#pragma once

#include "batch/stored_points.hpp"
#include "operations/groups.hpp"
#include "operations/point_jobs.hpp"

namespace pairwarp {

struct Addends {
    Column points;
    Subgroup subgroup = Subgroup::check;
    std::uint32_t security_bits = 128;  ///< of the test of many points' subgroup at once
    std::optional<Column> scalars = {}; ///< big-endian, and no wider than the curve's order

    /// If set, the points are these, and `indices` picks one for each row. There are no scalars.
    const StoredPoints* stored = nullptr;
    std::span<const std::uint32_t> indices = {};
};

/// A row at infinity has its status, though it is no fault here.
Reduced sum_groups(const Scheduler& scheduler, const PointKind& kind, const Addends& addends,
                   Grouping groups, const Progress& progress);

} // namespace pairwarp
