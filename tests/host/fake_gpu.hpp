// The CPU dressed as a small GPU, so that faults can be swept far faster than under the emulator.
//
// fake_gpu.cpp defines the functions of backends/cuda/cuda.hpp. In a program that links it, the
// device "cuda" is this one.
#pragma once

#include "backends/backend.hpp"
#include "batch.hpp"

#include <functional>

namespace pairwarp::test {

/// What a kernel leaves unwritten. The canaries come last, so they are not in the first half. With
/// `accuracy` it writes everything, but each byte that it changes has its lowest bit flipped.
enum class Loss : std::uint8_t { nothing, first_half, everything, accuracy };

/// Called before each launch, on the stream's thread. It may give the kernel other arguments.
/// A copy counts as a launch with no module.
using LaunchFilter = std::function<Loss(Launch&)>;

/// Installs a filter for as long as it lives. Calls of the filter never overlap.
class FilteredLaunches {
public:
    explicit FilteredLaunches(LaunchFilter filter);
    ~FilteredLaunches();
    FilteredLaunches(const FilteredLaunches&) = delete;
    FilteredLaunches& operator=(const FilteredLaunches&) = delete;
};

constexpr std::size_t fake_chunk_rows = 24;

/// The same GPU with chunks long enough for bucket sums.
constexpr const char* roomy_fake_gpu = "cuda:1";

/// Makes a call with the given options, and returns all that it answers.
using Call = std::function<ByteString(const Options&)>;

ByteString answer_of(const Result& result);

/// Whichever launch is lost, whole or in part, the call must throw DeviceError or answer as the CPU
/// does.
void sweep_lost_launches(const Call& call, const std::string& device = "cuda");

/// The same whichever launch stores wrong values.
void sweep_wrong_stores(const Call& call, const std::string& device = "cuda");

/// The same for each copy to, from or within the device.
void sweep_lost_copies(const Call& call, const std::string& device = "cuda");

} // namespace pairwarp::test
