// The emulated machine, and the faults to inject into it.
#pragma once

#include "failure.hpp"
#include "machine/program.hpp"

namespace emulator {

constexpr int max_devices = 16;
constexpr int max_threads_per_multiprocessor = 2048;
constexpr u64 first_stack_limit = 1024;
constexpr std::array<u32, 3> max_block{1024, 1024, 64};
constexpr std::array<u32, 3> max_grid{0x7FFFFFFF, 65535, 65535};

/// Whether `name` matches a shell pattern.
bool matches(const std::string& pattern, const std::string& name);

/// When to inject a fault: `pattern[@N[+]][:code]`. It fires on every call or kernel that matches
/// the shell pattern, on the Nth alone, or from the Nth on. The empty text never fires.
class Trigger {
public:
    Trigger() = default;
    Trigger(std::string_view text, CUresult default_code);

    /// Counts one more call or launch.
    bool fires(const std::string& name);
    [[nodiscard]] CUresult code() const { return code_; }

private:
    std::string pattern_;
    u64 first_ = 1;
    u64 last_ = ~u64{0};
    u64 seen_ = 0;
    CUresult code_ = CUDA_SUCCESS;
};

struct Settings {
    int devices = 1;
    u64 memory = u64{1} << 30U;
    int compute_capability = 90;
    int driver_version = CUDA_VERSION;
    int multiprocessors = 4;
    u64 shared_memory = 0; ///< zero for what cards of the compute capability have
    bool watchdog = false;
    u64 instruction_limit = 10'000'000'000;
    bool quiet = false;

    int faulty_device = -1;
    Trigger fail_call;
    Trigger fail_wait;
    Trigger skip_launch;
    Trigger miscompute;
    Trigger corrupt_stores;

    [[nodiscard]] u64 multiprocessor_shared_bytes() const;

    /// The most that a kernel can be allowed.
    [[nodiscard]] u64 block_shared_bytes() const;

    /// Throws a Failure, having changed nothing, if the name or the value is bad.
    void set(std::string_view name, std::string_view value);

    /// The defaults, changed by each PAIRWARP_EMULATOR_<NAME>. Throws as `set` does.
    static Settings from_environment();
};

} // namespace emulator
