// The CUDA backend when the driver or the card fails, under the emulator.
#include "backends/cuda/cuda.hpp"
#include "batch.hpp"
#include "cache_folder.hpp"
#include "emulator/control.h"
#include "support/catch.hpp"

#include <cuda.h>

namespace pairwarp::test {
namespace {

void set(const char* name, const std::string& value) {
    REQUIRE(pairwarp_emulator_set(name, value.c_str()) == 0);
}

std::int64_t count(const char* counter) {
    return pairwarp_emulator_count(counter, nullptr);
}

void reset() {
    pairwarp_emulator_reset();
    set("quiet", "1");
}

/// Leaves no setting behind for the next test.
struct Emulated {
    Emulated() { reset(); }
    ~Emulated() { pairwarp_emulator_reset(); }
    Emulated(const Emulated&) = delete;
    Emulated& operator=(const Emulated&) = delete;
};

using Resources = std::map<std::string, std::int64_t>;

Resources held_resources() {
    Resources held;
    for (const char* name : {"live_bytes", "leaked_bytes", "pinned_bytes", "streams", "modules",
                             "context_references"}) {
        if (count(name) != 0) {
            held[name] = count(name);
        }
    }
    return held;
}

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

Engine gpu_engine() {
    return Engine("bls12-381", {}, options_for("cuda"));
}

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
        CAPTURE(call, reason);
        REQUIRE(held_resources() == before);
        if (count("faults_fired") == 0) {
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
        for (const char* setting : {"cuModuleLoadData", "cuMemAlloc@2+:2", "cuLaunchKernel@2"}) {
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

TEST_CASE_METHOD(Emulated, "the cooperative layouts notice a lost launch", "[trap]") {
    const PairGroups fails("bls12-381", {{{1, 1}, {1, 1}}});
    const std::map<std::string, std::vector<std::string>> kernels{
        {"warp", {"miller_loop", "final_exponentiation"}},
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
    const char* call = GENERATE("cuDevicePrimaryCtxRetain", "cuLaunchKernel@2+");
    CAPTURE(call);
    std::vector<std::string> warnings;
    Options options = options_for("auto");
    options.warn = [&](const std::string& text) { warnings.push_back(text); };
    const Verifier verifier("min-sig-pop", {}, options);

    // Enough rows for a GPU to be chosen. Most are malformed, which costs little.
    const Batch vectors = vector_rows("min-sig-pop");
    const Batch batch =
        with_rows_at(Batch(1100, rows_named(vectors, {"pubkey empty"})[0]), 9, vectors);
    set("fail_call", call);
    for (int round = 0; round < 2; ++round) {
        const Result result = verify(verifier, batch);
        check_verdicts(result, batch);
        CHECK(result.device.starts_with("cpu:"));
        REQUIRE(warnings.size() == 1);
    }
    CHECK_THAT(warnings[0], mentions("CUDA_ERROR_UNKNOWN") && mentions("CPU"));
    CHECK(held_resources().empty());
}

TEST_CASE_METHOD(Emulated, "max_memory holds, even when every row fails") {
    Options options = options_for("cuda");
    options.max_memory = 900'000;
    Batch batch = distinct_rows("min-sig-pop", 200);
    for (SignedRow& row : batch) {
        row.message.push_back(0);
        row.status = Status::mismatch;
    }
    check_verdicts(verify(Verifier("min-sig-pop", {}, options), batch), batch);
    CHECK(count("peak_bytes") <= static_cast<std::int64_t>(options.max_memory));
    CHECK(pairwarp_emulator_count("launches", "*randomized_sum") > 0);

    reset();
    options.layout = "tile";      // which keeps its lines in memory too
    options.max_memory = 150'000; // less than the values alone, with their bytes
    const PairGroups pairs("bls12-381", {{{1, 1}}});
    const Column g1 = Column::repeated(pairs.g1.column()[0], 120);
    const Column g2 = Column::repeated(pairs.g2.column()[0], 120);
    CHECK(Engine("bls12-381", {}, options).pairing(g1, g2).rows == 120);
    CHECK(count("peak_bytes") <= static_cast<std::int64_t>(options.max_memory));

    options.max_memory = 1000;
    CHECK_THROWS_WITH(Engine("bls12-381", {}, options).pairing(g1, g2), mentions("max_memory"));
}

TEST_CASE_METHOD(Emulated, "work is cut smaller when the card's memory goes to others") {
    const Batch batch = with_rows_at(valid_rows("min-sig-pop", 24), 11,
                                     rows_named(vector_rows("min-sig-pop"), {"swapped with"}));
    PairGroups::Logarithms cancelling(39, {1, 1});
    cancelling.emplace_back(-39, 1);
    const PairGroups pairs("bls12-381", {cancelling, {{1, 1}}});

    // `call` checks the answer. With all the memory it shows its peak, and then it gets less.
    const auto run_short_of_memory = [](const auto& open, const auto& call) {
        reset();
        call(open());
        const auto opened = open();
        set("memory", std::to_string(count("peak_bytes") * 2 / 3));
        call(opened);
    };
    run_short_of_memory(
        [] { return Verifier("min-sig-pop", {}, options_for("cuda")); },
        [&](const Verifier& verifier) { check_verdicts(verify(verifier, batch), batch); });
    run_short_of_memory(gpu_engine, [&](const Engine& engine) {
        CHECK(engine.pairing_check(pairs.g1.column(), pairs.g2.column(), pairs.offsets).status ==
              pairs.verdicts);
    });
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
