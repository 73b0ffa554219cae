// The emulated driver's settings and counters, for tests that link it.
#pragma once

#include "batch.hpp"
#include "emulator/control.h"
#include "support/catch.hpp"

namespace pairwarp::test {

inline void set(const char* name, const std::string& value) {
    REQUIRE(pairwarp_emulator_set(name, value.c_str()) == 0);
}

inline std::int64_t count(const char* counter) {
    return pairwarp_emulator_count(counter, nullptr);
}

inline void reset() {
    pairwarp_emulator_reset();
    set("quiet", "1");
}

/// Leaves no setting behind for the next test.
struct Emulated {
    Emulated() { reset(); }
    ~Emulated() { // NOLINT(bugprone-exception-escape)
        pairwarp_emulator_reset();
        release_devices();
    }
    Emulated(const Emulated&) = delete;
    Emulated& operator=(const Emulated&) = delete;
};

using Resources = std::map<std::string, std::int64_t>;

/// What is left once the process has let go of all that it keeps.
inline Resources held_resources() {
    set("fail_call", "");
    release_devices();
    Resources held;
    for (const char* name : {"live_bytes", "leaked_bytes", "pinned_bytes", "streams", "modules",
                             "context_references", "events"}) {
        if (count(name) != 0) {
            held[name] = count(name);
        }
    }
    return held;
}

/// Gives a `fault` to each launch of the `kernels` in turn. The call must throw or answer as the
/// CPU does, and throw at least `least_errors` times.
inline void sweep_faults(const char* fault, const std::function<Result(const Options&)>& call,
                         const std::string& kernels = "*", int least_errors = 6) {
    const std::vector<Status> expected = call(options_for("cpu")).status;
    int errors = 0;
    for (int launch = 1;; ++launch) {
        reset();
        set(fault, kernels + "@" + std::to_string(launch));
        try {
            const bool is_right = call(options_for("cuda")).status == expected;
            CAPTURE(fault, launch);
            CHECK(is_right);
        } catch (const DeviceError&) {
            ++errors;
        }
        if (count("faults_fired") == 0) {
            break;
        }
    }
    CHECK(errors >= least_errors);
}

inline Engine gpu_engine() {
    return Engine("bls12-381", {}, options_for("cuda"));
}

} // namespace pairwarp::test
