// A device of an H100's shape, so that the host plans as it would for one. In a program that links
// h100.cpp, the device "cuda" is this one.
#pragma once

#include "backends/backend.hpp"
#include "backends/gpu.hpp"

namespace pairwarp {

constexpr std::size_t h100_lanes = 132 * threads_per_multiprocessor;

/// The device's own. A program may change them between calls.
DeviceTraits& h100_traits();

/// The program defines it, and so says what a launch does.
std::unique_ptr<Stream> open_h100_stream();

} // namespace pairwarp
