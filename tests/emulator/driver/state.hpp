// Everything that the driver remembers. One mutex guards it all; only running work goes without.
#pragma once

#include "driver/settings.hpp"
#include "machine/launch.hpp"

#include <bit>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>

namespace emulator {

struct Context;
struct Stream;

/// Stands for the first `count` operations of a stream.
struct Ticket {
    std::shared_ptr<Stream> stream;
    u64 count = 0;
};

/// Holds what it touches, so freeing a resource acts as if it had waited for the work in flight.
struct Operation {
    std::function<void()> run; ///< may be empty
    std::vector<Ticket> after;
};

struct Stream {
    Context* context = nullptr;
    bool blocking = true; ///< ordered with the default stream
    std::deque<Operation> queue;
    u64 submitted = 0;
    u64 completed = 0;
    bool running = false;
};

struct Event {
    using Time = std::chrono::steady_clock::time_point;

    Context* context = nullptr;
    Ticket ticket; ///< with no stream until it is recorded
    std::shared_ptr<Time> time = std::make_shared<Time>();
};

struct Module {
    Context* context = nullptr;
    std::shared_ptr<const Program> program;
    std::vector<std::shared_ptr<Region>> variables;
};

struct Kernel {
    Context* context = nullptr;
    std::shared_ptr<Module> module;
    const Function* function = nullptr;
    u64 most_dynamic_shared_bytes = 0;
};

struct Allocation {
    Context* context = nullptr;
    std::shared_ptr<Region> region;
};

/// Allocations by their addresses.
using Heap = std::map<u64, Allocation>;

/// A device's primary context.
struct Context {
    int references = 0;
    std::shared_ptr<Stream> default_stream;
    u64 allocated_bytes = 0;
    u64 stack_limit = first_stack_limit; ///< for each thread
    CUresult sticky_error = CUDA_SUCCESS;
};

/// The live objects of one kind. A handle is never used twice.
template <class Handle, class Object>
struct Registry {
    std::map<Handle, std::shared_ptr<Object>> objects;

    Handle add(std::shared_ptr<Object> object, u64& handles_given) {
        const auto handle = std::bit_cast<Handle>(++handles_given << 8U);
        objects.emplace(handle, std::move(object));
        return handle;
    }

    [[nodiscard]] std::shared_ptr<Object> at(Handle handle) const {
        const auto found = objects.find(handle);
        require(found != objects.end(), CUDA_ERROR_INVALID_HANDLE,
                "the handle is unknown or was destroyed");
        return found->second;
    }
};

struct KernelCounters {
    std::string name;
    u64 launches = 0;
    Work work;
};

struct Counters {
    std::vector<KernelCounters> kernels;
    u64 calls = 0;
    u64 faults_fired = 0;
    u64 allocations = 0;
    u64 peak_bytes = 0;
    u64 leaked_bytes = 0;

    KernelCounters& of(const std::string& kernel);
};

struct Driver {
    std::mutex mutex;
    std::condition_variable progress; ///< an operation has completed
    Settings settings;
    bool environment_is_valid = true;
    Counters counters;
    std::string last_error;

    std::array<Context, max_devices> contexts;
    Heap device_memory;
    Heap pinned_memory;
    Registry<CUstream, Stream> streams;
    Registry<CUevent, Event> events;
    Registry<CUmodule, Module> modules;
    Registry<CUfunction, Kernel> kernels;
    u64 handles_given = 0;

    void read_environment();
    /// Keeps a message for pairwarp_emulator_last_error, and prints it unless it is `routine`.
    void report(const std::string& message, bool routine = false);
    /// Whether `trigger` fires for a call or kernel in `context`, which may be null.
    bool injects(Trigger& trigger, const std::string& name, const Context* context);
    [[nodiscard]] u64 live_bytes() const;

    /// What a context holds for stacks, beyond what it started with.
    [[nodiscard]] u64 stack_bytes(const Context& context) const;
    [[nodiscard]] u64 free_bytes(const Context& context) const;
    /// Throws a Failure, having changed nothing, if there is no room.
    void set_stack_limit(Context& context, u64 limit) const;
};

Driver& driver();

} // namespace emulator
