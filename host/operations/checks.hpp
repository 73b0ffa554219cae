// Jobs in which each row has faults of form, or else faces one equation.
#pragma once

#include "batch/equations.hpp"
#include "scheduling/scheduler.hpp"

namespace pairwarp {

struct CheckCall {
    const Scheduler& scheduler;
    const Curve& curve;
    std::uint32_t security_bits;
    const Progress& progress;
};

/// What a protocol says of its rows. Job explains the sizes.
struct Checks {
    std::size_t rows;
    std::size_t elements_per_row;

    /// States the rows [begin, end), which are rows 0 and up of `equations`.
    std::function<void(Equations& equations, std::size_t begin, std::size_t end)> state;

    Weigh weigh = {};
};

/// Progress is counted in rows.
Result run_checks(const CheckCall& call, const Checks& checks,
                  ResidentData data = ResidentData::none);

/// The same on a pool that the call's scheduler gave, but progress is counted in weights.
Result run_checks(const Pool& pool, const CheckCall& call, const Checks& checks);

} // namespace pairwarp
