// The `shared` layout on cards of every size, in little memory, and with faults.
#include "backends/cache_file.hpp"
#include "backends/registry.hpp"
#include "cache_folder.hpp"
#include "device/layout_timings.hpp"
#include "emulated.hpp"

namespace pairwarp::test {
namespace {

Options in_slots(Options options = options_for("cuda")) {
    options.layout = "shared";
    return options;
}

std::int64_t in_slot_kernels(const char* counter) {
    return pairwarp_emulator_count(counter, "*_shared_*");
}

/// `groups` groups of up to three pairs. Every other one holds, and some have infinity or no pairs.
PairGroups mixed_groups(const std::string& curve, int groups) {
    std::vector<PairGroups::Logarithms> all;
    for (int k = 0; k < groups; ++k) {
        const PairGroups::Logarithms pairs{{k % 5, 3}, {-3 * (k % 5) + k % 2, 1}, {0, k}};
        all.emplace_back(pairs.begin(), pairs.begin() + (k % 7 == 6 ? 0 : 2 + k % 3 / 2));
    }
    return {curve, all};
}

void check_groups(const std::string& curve, const PairGroups& pairs, const Options& options) {
    CHECK(Engine(curve, {}, options)
              .pairing_check(pairs.g1.column(), pairs.g2.column(), pairs.offsets)
              .status == pairs.verdicts);
}

} // namespace

TEST_CASE_METHOD(Emulated, "a card with less shared memory keeps more slots in the scratch area") {
    const std::string curve = GENERATE("bls12-381", "bn254");
    const PairGroups pairs = mixed_groups(curve, 3);
    std::int64_t traffic = 0;
    for (const char* capability : {"9.0", "8.0", "7.5"}) {
        CAPTURE(curve, capability);
        release_devices();
        reset();
        set("compute_capability", capability);
        check_groups(curve, pairs, in_slots());
        CHECK(in_slot_kernels("global_bytes") > traffic);
        CHECK(in_slot_kernels("local_load_bytes") + in_slot_kernels("local_store_bytes") == 0);
        traffic = in_slot_kernels("global_bytes");
    }
}

TEST_CASE_METHOD(Emulated,
                 "a card with too little shared memory gets another layout, or an error") {
    const CacheFolder cache;
    const PairGroups pairs = mixed_groups("bn254", 40); // enough for a lane a pairing
    Options automatic = options_for("cuda");
    automatic.layout = "auto";
    set("shared_memory", "49152");
    CHECK_THROWS_AS(Engine("bn254", {}, in_slots()), DeviceError);
    CHECK_THROWS_WITH(Engine("bn254", {}, in_slots()),
                      mentions("needs 64 KB of shared memory") && mentions("cuda:0 has 48 KB"));
    check_groups("bn254", pairs, automatic);
    CHECK(in_slot_kernels("launches") == 0);

    const CacheFolder another;
    release_devices();
    reset();
    check_groups("bn254", pairs, automatic);
    CHECK(pairwarp_emulator_count("launches", "*_shared_miller_loop") > 1); // it is also timed
}

TEST_CASE_METHOD(Emulated, "the scratch area keeps to max_memory, and its lanes take turns") {
    const PairGroups pairs = mixed_groups("bn254", 70);
    Options options = in_slots();
    options.max_memory = 500'000; // one warp's slots take 172,032
    check_groups("bn254", pairs, options);
    CHECK(count("peak_bytes") <= 500'000);

    options.max_memory = 150'000;
    CHECK_THROWS_WITH(Engine("bn254", {}, options).pairing(pairs.g1.column(), pairs.g2.column()),
                      mentions("max_memory"));
    release_devices();
    reset();
    options.layout = "auto";
    check_groups("bn254", mixed_groups("bn254", 5), options);
    CHECK(count("peak_bytes") <= 150'000);
    CHECK(in_slot_kernels("launches") == 0);
}

TEST_CASE_METHOD(Emulated, "a call with few lanes does not time the workloads of a larger one") {
    const CacheFolder cache;
    Options options = options_for("cuda");
    options.layout = "auto";
    const DeviceTraits card = open_device("cuda", product_modules())->traits();
    LayoutTimings& timings = LayoutTimings::of(cache_folder(), card, find_curve("bn254"));
    timings.choose({Workload::Stage::miller_loop, 500, 500}); // as a cancelled call would leave it

    check_groups("bn254", mixed_groups("bn254", 1), options);
    CHECK(in_slot_kernels("launches") > 0);
    const std::vector<Workload> left = timings.take_untimed();
    REQUIRE(left.size() == 1);
    CHECK(left[0].inputs == 500);
}

TEST_CASE_METHOD(Emulated, "each launch of the slot machine, lost or corrupt",
                 "[.corrupt-stores][trap]") {
    const char* fault = GENERATE("skip_launch", "corrupt_stores");
    const Batch batch = distinct_rows("min-pk-pop", 31);
    sweep_faults(
        fault,
        [&](const Options& options) {
            return verify(Verifier("min-pk-pop", {}, in_slots(options)), batch);
        },
        "*_shared_*", 8);

    // Enough rows for each lane of two chunks to have three, which its twisted loop takes.
    reset();
    set(fault, "*_shared_twisted_miller_loop");
    CHECK_THROWS_AS(
        verify(Verifier("min-pk-pop", {}, in_slots()), distinct_rows("min-pk-pop", 1600)),
        DeviceError);
    CHECK(count("faults_fired") > 0);
}

} // namespace pairwarp::test
