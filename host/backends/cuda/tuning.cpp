#include "backends/cuda/tuning.hpp"

#include "pairwarp/errors.hpp"

#include <cstdlib>

namespace pairwarp::cuda {
namespace {

void read(std::size_t& setting, const char* name, std::size_t step, std::size_t most) {
    if (const char* text = std::getenv(name)) {
        char* end = nullptr;
        setting = std::strtoul(text, &end, 10);
        if (*end != '\0' || setting == 0 || setting % step != 0 || setting > most) {
            throw DeviceError(std::string(name) + " must be from " + std::to_string(step) + " to " +
                              std::to_string(most) + ", in steps of " + std::to_string(step));
        }
    }
}

} // namespace

Tuning Tuning::from_environment() {
    Tuning tuning;
    read(tuning.block_threads, "PAIRWARP_CUDA_BLOCK_THREADS", 32, 256);
    read(tuning.rows_per_thread, "PAIRWARP_CUDA_ROWS_PER_THREAD", 1, 32);
    if (const char* file = std::getenv("PAIRWARP_CUDA_TRACE")) {
        tuning.trace_file = file;
    }
    return tuning;
}

} // namespace pairwarp::cuda
