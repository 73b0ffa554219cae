// The CUDA backend when the driver or the card fails, under the emulator.
#include "backends/cuda/cuda.hpp"
#include "batch.hpp"
#include "cache_folder.hpp"
#include "emulated.hpp"
#include "support/catch.hpp"

#include <cuda.h>

namespace pairwarp::test {
namespace {

/// A small call with several kernels, copies both ways, and an answer that is known.
class Hashing {
public:
    [[nodiscard]] bool is_right_on(const Engine& engine) const { return hash(engine) == expected_; }

private:
    static ByteString hash(const Engine& engine) {
        return engine.hash_to_g1(Column::repeated(bytes_of("abc"), 2), bytes_of("tag")).bytes;
    }

    ByteString expected_ = hash(Engine("bls12-381", {}, options_for("cpu")));
};

/// Makes each driver call of `action` fail in turn, until none is left. Returns how many there are.
int sweep_failing_calls(const std::function<void(const std::string& setting)>& action) {
    const Resources before = held_resources();
    for (int call = 1;; ++call) {
        reset();
        bool threw = false;
        try {
            action("*@" + std::to_string(call));
        } catch (const DeviceError&) {
            threw = true;
        }
        const std::string reason = pairwarp_emulator_last_error();
        const bool has_fired = count("faults_fired") > 0;
        CAPTURE(call, reason);
        REQUIRE(held_resources() == before);
        if (!has_fired) {
            CHECK_FALSE(threw);
            return call - 1;
        }
        // Leaving a context happens in a destructor, once the work is done.
        CHECK((threw || reason.find("cuCtxPopCurrent") != std::string::npos));
    }
}

} // namespace

TEST_CASE_METHOD(Emulated, "a driver call that fails while a GPU opens leaks nothing") {
    const int calls = sweep_failing_calls([](const std::string& setting) {
        set("fail_call", setting);
        const Engine engine = gpu_engine();
        set("fail_call", "");
    });
    CHECK(calls > 5);
}

TEST_CASE_METHOD(Emulated, "a driver call that fails during work leaks nothing") {
    const Hashing hashing;
    {
        const Engine keeps_the_module_loaded = gpu_engine();
        REQUIRE(hashing.is_right_on(keeps_the_module_loaded));
        const int calls = sweep_failing_calls([&](const std::string& setting) {
            const Engine engine = gpu_engine();
            set("fail_call", setting);
            const bool is_right = hashing.is_right_on(engine); // CHECK would catch the error
            CHECK(is_right);
            set("fail_call", "");
        });
        CHECK(calls > 30);
    }
    CHECK(held_resources().empty());
}

TEST_CASE_METHOD(Emulated, "an engine works on after a call that failed") {
    const Hashing hashing;
    {
        const Engine engine = gpu_engine();
        for (const char* setting : {"cuModuleLoadData", "cuMemAlloc@1+:2", "cuLaunchKernel@2"}) {
            CAPTURE(setting);
            set("fail_call", setting);
            CHECK_THROWS_AS(hashing.is_right_on(engine), DeviceError);
        }
        set("fail_call", "");
        CHECK(hashing.is_right_on(engine));
    }
    CHECK(held_resources().empty());
}

TEST_CASE_METHOD(Emulated, "a kernel that crashes is a DeviceError, and leaks nothing") {
    set("fail_wait", "*@2");
    CHECK_THROWS_AS(Hashing().is_right_on(gpu_engine()), DeviceError);
    CHECK(held_resources().empty());
}

TEST_CASE_METHOD(Emulated, "a lost launch does not leave the last chunk's verdicts", "[trap]") {
    const Batch vectors = vector_rows("min-sig-pop");
    const Batch valid = valid_rows("min-sig-pop", 2);
    const Batch invalid = rows_named(vectors, {"swapped with"});
    const Verifier verifier("min-sig-pop", {}, options_for("cuda"));
    const Engine engine = gpu_engine();
    const PairGroups holds("bls12-381", {{{1, 1}, {-1, 1}}});
    const PairGroups fails("bls12-381", {{{1, 1}, {1, 1}}});

    // Each call has one chunk, and the second of a pair takes over the buffers of the first.
    for (const char* kernel : {"*decode_rows@1", "*miller_loop@1", "*verdict@1"}) {
        CAPTURE(kernel);
        reset();
        check_verdicts(verify(verifier, valid), valid);
        set("skip_launch", kernel);
        CHECK_THROWS_AS(verify(verifier, invalid), DeviceError);

        reset();
        CHECK(engine.pairing_check(holds.g1.column(), holds.g2.column()).all_valid());
        set("skip_launch", kernel);
        CHECK_THROWS_AS(engine.pairing_check(fails.g1.column(), fails.g2.column()), DeviceError);
    }
}

TEST_CASE_METHOD(Emulated, "the other layouts notice a lost launch", "[trap]") {
    const PairGroups fails("bls12-381", {{{1, 1}, {1, 1}}});
    const std::map<std::string, std::vector<std::string>> kernels{
        {"warp", {"miller_loop", "final_exponentiation"}},
        {"shared", {"g1_find_roots", "g2_find_roots", "miller_loop", "final_exponentiation"}},
        {"tile", {"lines@1", "lines@7", "miller_loop@1", "miller_loop@7", "final_exponentiation"}},
    };
    for (const auto& [layout, names] : kernels) {
        Options options = options_for("cuda");
        options.layout = layout;
        const Engine engine("bls12-381", {}, options);
        const std::string prefix = "*_" + layout + "_";
        for (const std::string& name : names) {
            CAPTURE(prefix, name);
            set("skip_launch", prefix + name);
            CHECK_THROWS_WITH(engine.pairing_check(fails.g1.column(), fails.g2.column()),
                              mentions("faulty"));
        }
    }
}

TEST_CASE_METHOD(Emulated, "a card that computes wrongly gives no answer", "[trap]") {
    const Batch batch = rows_named(vector_rows("min-sig-pop"), {"valid, 8", "negated"});
    const PairGroups pairs("bls12-381", {{{1, 1}, {-1, 1}}});
    const Verifier verifier("min-sig-pop", {}, options_for("cuda"));
    const Engine engine = gpu_engine();
    for (const auto& [fault, kernel] : {std::pair{"miscompute", "*miller_loop"},
                                        std::pair{"corrupt_stores", "*final_exponentiation"}}) {
        CAPTURE(fault, kernel);
        reset();
        set(fault, kernel);
        CHECK_THROWS_AS(verify(verifier, batch), DeviceError);
        CHECK_THROWS_AS(engine.pairing_check(pairs.g1.column(), pairs.g2.column()), DeviceError);
        CHECK_THROWS_AS(engine.pairing(pairs.g1.column(), pairs.g2.column()), DeviceError);
    }
}

TEST_CASE_METHOD(Emulated, "auto warns once of a GPU that fails, and finishes on the CPU") {
    const auto [setting, value, cause] = GENERATE(table<const char*, const char*, const char*>({
        {"fail_call", "cuDevicePrimaryCtxRetain", "CUDA_ERROR_UNKNOWN"},
        {"fail_call", "cuLaunchKernel@2+", "CUDA_ERROR_UNKNOWN"},
        {"memory", "100000", "100000 are free"},
        {"memory", "18000000", "18000000 are free"}, // room for the stacks, and for a few rows
    }));
    CAPTURE(setting, value);
    std::vector<std::string> warnings;
    Options options = options_for("auto");
    options.warn = [&](const std::string& text) {
        if (text.find("no machine code") == std::string::npos) { // as some builds have none
            warnings.push_back(text);
        }
    };
    const Verifier verifier("min-sig-pop", {}, options);

    // Enough rows for a GPU to be chosen. Most are malformed, which costs little.
    const Batch vectors = vector_rows("min-sig-pop");
    const Batch batch =
        with_rows_at(Batch(1100, rows_named(vectors, {"pubkey empty"})[0]), 9, vectors);
    set(setting, value);
    for (int round = 0; round < 2; ++round) {
        const Result result = verify(verifier, batch);
        check_verdicts(result, batch);
        CHECK(result.device.starts_with("cpu:"));
        REQUIRE(warnings.size() == 1);
    }
    CHECK_THAT(warnings[0], mentions(cause) && mentions("CPU"));
    CHECK(held_resources().empty());
}

TEST_CASE_METHOD(Emulated, "layouts are timed after the first call of a size, and only then") {
    const CacheFolder cache;
    const PairGroups pairs("bls12-381", {{{1, 1}}});
    Options options = options_for("cuda");
    options.layout = "auto";
    const Engine engine("bls12-381", {}, options);
    for (const bool is_first : {true, false}) {
        reset();
        CHECK(engine.pairing_check(pairs.g1.column(), pairs.g2.column()).status == pairs.verdicts);
        CHECK((pairwarp_emulator_count("launches", "*final_exponentiation") > 1) == is_first);
        CHECK_FALSE(std::filesystem::is_empty(cache.path() / "pairwarp"));
    }
}

// A process checks the driver's version until it has passed once, so this needs its own.
TEST_CASE_METHOD(Emulated, "an old driver is told which version it needs", "[.old-driver]") {
    set("driver_version", "11040");
    const DeviceInfo gpu = list_cuda_devices().at(0);
    CHECK_FALSE(gpu.usable);
    CHECK_THAT(gpu.reason, mentions("11.4"));
    CHECK_THAT(gpu.reason, mentions("needs " + std::to_string(CUDA_VERSION / 1000)));
    CHECK_THROWS_AS(gpu_engine(), DeviceError);
    CHECK_THROWS_WITH(gpu_engine(), mentions(gpu.reason));
}

} // namespace pairwarp::test
