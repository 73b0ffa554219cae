#include "fake_gpu.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {

ByteString answer_of(const Result& result) {
    ByteString bytes;
    for (const Status status : result.status) {
        bytes.push_back(static_cast<std::uint8_t>(status));
    }
    return bytes;
}

void sweep_lost_launches(const Call& call, const std::string& device) {
    const ByteString expected = call(options_for("cpu"));
    REQUIRE(call(options_for(device)) == expected);

    std::size_t errors = 0;
    for (std::size_t lost = 0;; ++lost) {
        std::size_t launches = 0;
        std::string kernel;
        const FilteredLaunches filter([&](const Launch& launch) {
            if (launches++ == lost) {
                kernel = launch.kernel;
            }
            return launches != lost + 1;
        });
        try {
            if (call(options_for(device)) != expected) {
                FAIL_CHECK("a wrong answer without launch " << lost << ", of " << kernel);
            }
        } catch (const DeviceError&) {
            ++errors;
        }
        if (kernel.empty()) {
            break;
        }
    }
    CHECK(errors > 0);
}

} // namespace pairwarp::test
