// A CUDA stream, with the pinned memory that its copies pass through.
#pragma once

#include "backends/backend.hpp"
#include "backends/cuda/context.hpp"
#include "backends/cuda/tuning.hpp"

namespace pairwarp::cuda {

std::unique_ptr<Stream> open_stream(std::shared_ptr<Context> context, const Tuning& tuning);

} // namespace pairwarp::cuda
