#include "sample.hpp"

extern "C" __global__ void __launch_bounds__(64) digests(sample::Job job) {
    const sample::Word thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread < job.threads) {
        const auto* const bytes = reinterpret_cast<const unsigned char*>(job.bytes);
        reinterpret_cast<sample::Number*>(job.results)[thread] =
            sample::digest(bytes + 16 * thread, job.rounds);
    }
}
