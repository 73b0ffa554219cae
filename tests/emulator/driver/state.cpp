#include "driver/state.hpp"

#include <cstdio>

namespace emulator {

KernelCounters& Counters::of(const std::string& kernel) {
    for (KernelCounters& counted : kernels) {
        if (counted.name == kernel) {
            return counted;
        }
    }
    return kernels.emplace_back(KernelCounters{kernel, 0, {}});
}

void Driver::read_environment() {
    try {
        settings = Settings::from_environment();
        environment_is_valid = true;
    } catch (const Failure& failure) {
        settings = {};
        environment_is_valid = false;
        report(std::string("a PAIRWARP_EMULATOR_ variable is bad: ") + failure.what());
    }
}

void Driver::report(const std::string& message, bool routine) {
    last_error = message;
    if (!routine && !settings.quiet) {
        std::fprintf(stderr, "CUDA emulator: %s\n", message.c_str());
    }
}

bool Driver::injects(Trigger& trigger, const std::string& name, const Context* context) {
    const bool on_device =
        settings.faulty_device < 0 || context == &contexts[settings.faulty_device];
    const bool fires = on_device && trigger.fires(name);
    counters.faults_fired += fires ? 1 : 0;
    return fires;
}

u64 Driver::live_bytes() const {
    u64 bytes = 0;
    for (const Context& context : contexts) {
        bytes += context.allocated_bytes;
    }
    return bytes;
}

u64 Driver::stack_bytes(const Context& context) const {
    return (std::max(context.stack_limit, first_stack_limit) - first_stack_limit) *
           settings.multiprocessors * max_threads_per_multiprocessor;
}

u64 Driver::free_bytes(const Context& context) const {
    return settings.memory -
           std::min(settings.memory, context.allocated_bytes + stack_bytes(context));
}

void Driver::set_stack_limit(Context& context, u64 limit) const {
    Context changed = context;
    changed.stack_limit = limit;
    require(stack_bytes(changed) <= stack_bytes(context) + free_bytes(context),
            CUDA_ERROR_OUT_OF_MEMORY, "the device has no room for the stacks");
    context.stack_limit = limit;
}

Driver& driver() {
    // Never destroyed, because callers' static destructors release their resources through it.
    static Driver* const instance = [] {
        auto* const created = new Driver;
        created->read_environment();
        return created;
    }();
    return *instance;
}

} // namespace emulator
