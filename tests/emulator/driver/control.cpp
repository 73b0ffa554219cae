// The control API of control.h.
#include "control.h"

#include "driver/state.hpp"

using namespace emulator;

namespace {

void reset_counters(Driver& state) {
    state.counters = {};
    state.counters.peak_bytes = state.live_bytes();
}

std::map<std::string_view, u64> read_counters(const Driver& state, const char* kernels) {
    u64 launches = 0;
    Work work;
    for (const KernelCounters& kernel : state.counters.kernels) {
        if (kernels == nullptr || matches(kernels, kernel.name)) {
            launches += kernel.launches;
            work += kernel.work;
        }
    }
    u64 pinned_bytes = 0;
    for (const auto& [address, allocation] : state.pinned_memory) {
        pinned_bytes += allocation.region->size();
    }
    u64 context_references = 0;
    u64 stack_bytes = 0;
    for (const Context& context : state.contexts) {
        context_references += context.references;
        stack_bytes += state.stack_bytes(context);
    }
    return {{"launches", launches},
            {"instructions", work.instructions},
            {"wide_multiplies", work.wide_multiplies},
            {"small_launch_multiplies", work.small_launch_multiplies},
            {"local_load_bytes", work.local_load_bytes},
            {"local_store_bytes", work.local_store_bytes},
            {"global_bytes", work.global_bytes},
            {"longest_warp", work.longest_warp},
            {"calls", state.counters.calls},
            {"faults_fired", state.counters.faults_fired},
            {"allocations", state.counters.allocations},
            {"stack_bytes", stack_bytes},
            {"events", state.events.objects.size()},
            {"live_bytes", state.live_bytes()},
            {"peak_bytes", state.counters.peak_bytes},
            {"leaked_bytes", state.counters.leaked_bytes},
            {"pinned_bytes", pinned_bytes},
            {"streams", state.streams.objects.size()},
            {"modules", state.modules.objects.size()},
            {"context_references", context_references}};
}

} // namespace

int pairwarp_emulator_set(const char* name, const char* value) {
    const std::lock_guard lock(driver().mutex);
    try {
        require(name != nullptr && value != nullptr, CUDA_ERROR_INVALID_VALUE, "a null setting");
        driver().settings.set(name, value);
        return 0;
    } catch (const Failure& failure) {
        driver().report(failure.what());
        return 1;
    }
}

void pairwarp_emulator_reset(void) {
    const std::lock_guard lock(driver().mutex);
    driver().last_error.clear();
    driver().read_environment();
    for (Context& context : driver().contexts) {
        context.sticky_error = CUDA_SUCCESS;
    }
    reset_counters(driver());
}

void pairwarp_emulator_reset_counters(void) {
    const std::lock_guard lock(driver().mutex);
    reset_counters(driver());
}

int64_t pairwarp_emulator_count(const char* counter, const char* kernels) {
    const std::lock_guard lock(driver().mutex);
    const auto counters = read_counters(driver(), kernels);
    const auto found = counters.find(counter == nullptr ? "" : counter);
    return found == counters.end() ? -1 : static_cast<int64_t>(found->second);
}

const char* pairwarp_emulator_kernel_name(size_t index) {
    thread_local std::string name;
    const std::lock_guard lock(driver().mutex);
    if (index >= driver().counters.kernels.size()) {
        return nullptr;
    }
    name = driver().counters.kernels[index].name;
    return name.c_str();
}

const char* pairwarp_emulator_last_error(void) {
    thread_local std::string message;
    const std::lock_guard lock(driver().mutex);
    message = driver().last_error;
    return message.c_str();
}
