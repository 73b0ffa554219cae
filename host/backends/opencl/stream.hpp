// An in-order command queue.
#pragma once

#include "backends/backend.hpp"
#include "backends/opencl/programs.hpp"

namespace pairwarp::opencl {

/// `group_size` is the work-group size for kernels that allow it and do not require their own.
std::unique_ptr<Stream> open_stream(std::shared_ptr<Programs> programs, std::size_t group_size);

} // namespace pairwarp::opencl
