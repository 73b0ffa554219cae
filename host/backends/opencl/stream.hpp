// An in-order command queue.
#pragma once

#include "backends/backend.hpp"
#include "backends/opencl/programs.hpp"

namespace pairwarp::opencl {

/// A kernel runs in work-groups of the size that it requires, or else of the one that it prefers,
/// up to `largest_group`.
std::unique_ptr<Stream> open_stream(std::shared_ptr<Programs> programs, std::size_t largest_group);

} // namespace pairwarp::opencl
