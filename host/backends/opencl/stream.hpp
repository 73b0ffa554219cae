// An in-order command queue.
#pragma once

#include "backends/backend.hpp"
#include "backends/opencl/programs.hpp"

namespace pairwarp::opencl {

/// A kernel runs in work-groups of the size that it requires. If it requires none, the size is the
/// one that it prefers, within these bounds and its own.
struct GroupSizes {
    std::size_t least;
    std::size_t most;
};

std::unique_ptr<Stream> open_stream(std::shared_ptr<Programs> programs, GroupSizes sizes);

} // namespace pairwarp::opencl
