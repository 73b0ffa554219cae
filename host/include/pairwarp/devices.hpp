// Where work runs.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace pairwarp {

struct DeviceInfo {
    std::string id;   ///< as Options::devices takes it
    std::string name; ///< for people
    bool usable = false;
    std::string reason; ///< why it is not usable; empty if it is
};

/// Every CPU path and every GPU, usable or not. This starts the GPU drivers.
std::vector<DeviceInfo> devices();

/// What Options::layout takes, besides "auto".
std::vector<std::string> layout_names();

/// Frees the buffers that the process keeps on its GPUs between calls, and the driver's stacks for
/// our kernels. A context goes too, unless an object or a KeySet still uses it. Calls that are
/// under way keep what they have. Throws DeviceError if a driver fails.
void release_devices();

struct Options {
    /// One of "auto", "cpu", a CPU path such as "cpu:avx2", "cuda", "cuda:N", "opencl" and
    /// "opencl:N", or several GPUs to share the work. A named device that cannot run is a
    /// DeviceError.
    std::vector<std::string> devices{"auto"};

    /// How a GPU spreads a pairing over its lanes: "auto", "warp", "tile", "shared" or "thread". A
    /// CPU always has one pairing a lane.
    std::string layout = "auto";

    /// CPU threads; 0 is one for each core that the process may use.
    unsigned threads = 0;

    /// A cap on a call's working memory on each device, in bytes; 0 lets the device decide.
    std::size_t max_memory = 0;

    /// Told, on the calling thread, when "auto" passes over a GPU that is there but unusable, and
    /// before a driver spends long on compiling kernels.
    std::function<void(const std::string&)> warn;
};

/// Called on the calling thread with (done, total): as work completes, and about every 50 ms even
/// if none has. To cancel the call, throw; the exception comes out of the call.
using Progress = std::function<void(std::size_t, std::size_t)>;

} // namespace pairwarp
