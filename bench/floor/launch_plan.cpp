// The launches that verify 2^18 rows on a GPU as wide as an H100, in the `thread` layout, and the
// share of the multiplications that lies in those too small to fill it.
//
// This program supplies the device "cuda". It has an H100's shape, so the pipelines plan as they
// would for one, and it runs each kernel on the CPU, counting IFMA instructions.

#include "abi.h"
#include "backends/cuda/cuda.hpp"
#include "backends/gpu.hpp"
#include "counting.hpp"
#include "pairwarp/pairwarp.hpp"
#include "pipelines/segments.hpp"

#include <cstdio>

namespace pairwarp {
namespace {

constexpr std::size_t rows = std::size_t{1} << 18;
constexpr std::size_t h100_lanes = 132 * threads_per_multiprocessor;

struct Counted {
    std::string kernel;
    std::size_t threads;
    double work; ///< with the idle lanes of its last warp
};

std::vector<Counted> launches;

class CountingStream final : public CountingBase {
public:
    void launch(const Launch& launch) override {
        const std::size_t threads = launch.threads;
        const double padding = static_cast<double>(round_up(threads, WARP_LANES)) /
                               static_cast<double>(round_up(threads, 8));
        launches.push_back(
            {std::string(launch.kernel), threads, padding * static_cast<double>(count(launch))});
    }
};

class H100 final : public Device {
public:
    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }

    std::unique_ptr<Stream> open_stream(std::size_t /*memory*/) override {
        return std::make_unique<CountingStream>();
    }

private:
    DeviceTraits traits_{.id = "cuda:0",
                         .model = "the shape of an H100",
                         .is_gpu = true,
                         .granule = WARP_LANES,
                         .lanes = h100_lanes,
                         .chunk_rows = h100_lanes * rows_per_thread(false),
                         .memory = (std::size_t{80} << 30) / 3};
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

std::vector<DeviceInfo> list_cuda_devices() {
    return {{"cuda:0", "the shape of an H100", true, ""}};
}

bool cuda_device_present() {
    return true;
}

std::shared_ptr<Device> open_cuda_device(int /*ordinal*/, Catalog /*catalog*/) {
    return std::make_shared<H100>();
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
