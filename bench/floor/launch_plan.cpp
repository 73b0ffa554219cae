// The launches that verify 2^19 rows on a GPU as wide as an H100, in the `thread` layout, and the
// share of the multiplications that lies in those too small to fill it.
//
// Each kernel runs on the CPU, which counts its IFMA instructions.

#include "../host/h100.hpp"
#include "abi.h"
#include "counting.hpp"
#include "device/segments.hpp"
#include "pairwarp/pairwarp.hpp"

#include <cstdio>

namespace pairwarp {
namespace {

constexpr std::size_t rows = std::size_t{1} << 19; // two full chunks

struct Counted {
    std::string kernel;
    std::size_t threads;
    double work; ///< with the idle lanes of its last warp
};

std::mutex counting; // there is one counter for all streams
std::vector<Counted> launches;

class CountingStream final : public CountingBase {
public:
    void launch(const Launch& launch) override {
        const std::scoped_lock lock(counting);
        const std::size_t threads = launch.threads;
        const double padding = static_cast<double>(round_up(threads, WARP_LANES)) /
                               static_cast<double>(round_up(threads, 8));
        launches.push_back(
            {std::string(launch.kernel), threads, padding * static_cast<double>(count(launch))});
    }
};

void report(const std::string& scheme) {
    Options options;
    options.devices = {"cpu"};
    const testing::Sample sample = testing::sample(rows, scheme, 0, options);
    options.devices = {"cuda"};
    options.layout = "thread";
    launches.clear();
    if (!Verifier(scheme, {}, options)
             .verify(sample.pubkeys.column(), sample.messages.column(), sample.signatures.column())
             .all_valid()) {
        throw Error("a valid row was refused");
    }

    double total = 0;
    double in_small = 0;
    for (const Counted& launch : launches) {
        total += launch.work;
        in_small += launch.threads < h100_lanes ? launch.work : 0;
    }
    std::printf("| %s, over 0.1%% | threads | share |\n|---|--:|--:|\n", scheme.c_str());
    for (const Counted& launch : launches) {
        if (launch.work > total / 1000) {
            std::printf("| %s | %zu | %.1f%% |\n", launch.kernel.c_str(), launch.threads,
                        100 * launch.work / total);
        }
    }
    std::printf("\n%zu launches. Those of fewer than %zu threads hold %.2f%%.\n\n", launches.size(),
                h100_lanes, 100 * in_small / total);
}

} // namespace

std::unique_ptr<Stream> open_h100_stream() {
    return std::make_unique<CountingStream>();
}

} // namespace pairwarp

int main() try {
    for (const char* scheme : {"min-pk-pop", "min-sig-pop"}) {
        pairwarp::report(scheme);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
