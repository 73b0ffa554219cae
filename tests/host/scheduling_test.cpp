// Which device "auto" takes for the batches of a job, and how a job is cut for a large GPU.
#include "fake_gpu.hpp"
#include "scheduling/pool.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

/// It can only be planned for.
class LargeGpu final : public Device {
public:
    static constexpr std::size_t lanes = 1024;

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }
    std::unique_ptr<Stream> open_stream() override { throw DeviceError("it cannot run"); }

private:
    DeviceTraits traits_{.id = "large",
                         .model = "",
                         .is_gpu = true,
                         .lockstep_lanes = 32,
                         .lanes = lanes,
                         .chunk_rows = 8 * lanes,
                         .least_chunk_rows = lanes};
};

} // namespace

TEST_CASE("a GPU gets two chunks as soon as each would fill it") {
    const Pool pool({std::make_shared<LargeGpu>()}, {}, &thread_layout);
    const auto chunk_rows = [&](std::size_t rows) {
        return pool.chunk_rows({find_curve("bls12-381"), rows, 100, {}}, rows);
    };
    constexpr std::size_t lanes = LargeGpu::lanes;
    CHECK(chunk_rows(2 * lanes - 32) == 2 * lanes - 32);
    CHECK(chunk_rows(2 * lanes) == lanes);
    CHECK(chunk_rows(16 * lanes) == 8 * lanes);
    CHECK(chunk_rows(18 * lanes) == 6 * lanes);
    CHECK(pool.full_load() == 24 * lanes);
}

TEST_CASE("auto chooses once for all the batches of a job, however many threads the CPU has") {
    Options options = options_for("auto");
    options.threads = GENERATE(1, 64, 1024);
    const Verifier verifier("min-pk-pop", {}, options);
    const Batch batch = valid_rows("min-pk-pop", 2);
    const auto device_for = [&](const Verifier& chosen) {
        const Result result = verify(chosen, batch);
        check_verdicts(result, batch);
        return result.device;
    };
    CHECK(device_for(verifier).starts_with("cpu:"));
    CHECK(device_for(verifier.for_job(100)).starts_with("cpu:"));
    CHECK(device_for(verifier.for_job(10'000'000)) == "cuda:0");
    CHECK(device_for(verifier.for_job(verifier.batch_rows())) == "cuda:0"); // a full first batch

    options.devices = {"cpu"};
    CHECK(device_for(Verifier("min-pk-pop", {}, options).for_job(10'000'000)).starts_with("cpu:"));
}

} // namespace pairwarp::test
