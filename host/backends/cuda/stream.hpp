// A CUDA stream, with the device memory and the pinned memory that it uses.
#pragma once

#include "backends/backend.hpp"
#include "backends/cuda/context.hpp"

namespace pairwarp::cuda {

/// See Device::open_stream.
std::unique_ptr<Stream> open_stream(std::shared_ptr<Context> context, std::size_t memory);

} // namespace pairwarp::cuda
