#include "fake_gpu.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

/// Returns how many of the calls threw.
std::size_t sweep(const Call& call, const std::string& device, const ByteString& expected,
                  Loss loss, bool of_copies = false) {
    std::size_t errors = 0;
    for (std::size_t lost = 0;; ++lost) {
        std::size_t launches = 0;
        std::string kernel;
        const FilteredLaunches filter([&](const Launch& launch) {
            if (launch.module.empty() != of_copies || launches++ != lost) {
                return Loss::nothing;
            }
            kernel = launch.kernel;
            return loss;
        });
        try {
            if (call(options_for(device)) != expected) {
                FAIL_CHECK("a wrong answer with loss " << static_cast<int>(loss) << " in launch "
                                                       << lost << ", of " << kernel);
            }
        } catch (const DeviceError&) {
            ++errors;
        }
        if (kernel.empty()) {
            return errors;
        }
    }
}

} // namespace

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
    CHECK(sweep(call, device, expected, Loss::everything) > 0);
    CHECK(sweep(call, device, expected, Loss::first_half) > 0);
}

void sweep_wrong_stores(const Call& call, const std::string& device) {
    CHECK(sweep(call, device, call(options_for("cpu")), Loss::accuracy) > 0);
}

void sweep_lost_copies(const Call& call, const std::string& device) {
    CHECK(sweep(call, device, call(options_for("cpu")), Loss::everything, true) > 0);
}

} // namespace pairwarp::test
