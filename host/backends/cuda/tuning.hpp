// Settings for `make gpu-check`, which sweeps them to find better defaults. See
// docs/development/gpu-check.md.
#pragma once

#include <cstddef>
#include <string>

namespace pairwarp::cuda {

struct Tuning {
    /// Throws DeviceError for a bad value. Call it on the user's own thread.
    static Tuning from_environment();

    /// Two warps: small enough to spread a small batch, and to fit any kernel's registers.
    std::size_t block_threads = 64;

    std::size_t rows_per_thread = 0; ///< in a full chunk; zero for the default
    std::string trace_file;          ///< to which each launch's time is appended, if there is one
};

} // namespace pairwarp::cuda
