#include "h100.hpp"

#include "abi.h"
#include "backends/cuda/cuda.hpp"

namespace pairwarp {
namespace {

class H100 final : public Device {
public:
    [[nodiscard]] const DeviceTraits& traits() const override { return h100_traits(); }

    std::unique_ptr<Stream> open_stream() override { return open_h100_stream(); }

    Room room(std::size_t /*stack_bytes*/, std::size_t /*idle_bytes*/) override {
        return {.free = std::size_t{76} << 30};
    }
};

} // namespace

DeviceTraits& h100_traits() {
    static DeviceTraits traits{.id = "cuda:0",
                               .model = "the shape of an H100",
                               .is_gpu = true,
                               .lockstep_lanes = WARP_LANES,
                               .lanes = h100_lanes,
                               .chunk_rows = h100_lanes * rows_per_thread(false),
                               .least_chunk_rows = h100_lanes,
                               .alignment = 256};
    return traits;
}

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
