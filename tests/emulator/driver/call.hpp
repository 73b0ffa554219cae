// What every entry point of the driver API goes through.
#pragma once

#include "driver/state.hpp"

namespace emulator {

/// Has no destructor, so it still works while a thread's static objects release their resources.
struct ContextStack {
    std::array<Context*, 256> contexts{};
    std::size_t depth = 0;

    [[nodiscard]] Context* top() const { return depth == 0 ? nullptr : contexts[depth - 1]; }
};

/// One call of the API, with the driver locked.
class Call {
public:
    enum class Kind : u8 {
        ordinary,
        before_init, ///< works without cuInit
        release,     ///< takes effect even when it reports an injected or sticky error
    };

    /// Runs `body`, and turns what it throws into the result. `name` is the exported symbol.
    static CUresult run(const char* name, Kind kind, const std::function<void(Call&)>& body);

    /// Makes the ordinary calls available, to this process and none that it forks.
    static void initialize();

    /// The calling thread's stack of contexts.
    static ContextStack& context_stack();

    /// The current context, which must be alive and free of a sticky error.
    Context& context();
    /// Fails the call if `context` has a sticky error.
    void check(const Context& context);

    /// The primary context of a device that exists.
    Context& device(CUdevice ordinal) const;

    /// A stream of any context, or the default stream of the current one.
    std::shared_ptr<Stream> stream(CUstream handle);
    /// The same, which must belong to the current context.
    std::shared_ptr<Stream> current_stream(CUstream handle);

    Driver& driver = emulator::driver();
    std::unique_lock<std::mutex> lock{driver.mutex};

private:
    explicit Call(Kind kind) : kind_(kind) {}

    Kind kind_;
    CUresult deferred_ = CUDA_SUCCESS;
};

template <class Body>
CUresult enter(const char* name, Body body) {
    return Call::run(name, Call::Kind::ordinary, body);
}

template <class Body>
CUresult enter_to_release(const char* name, Body body) {
    return Call::run(name, Call::Kind::release, body);
}

/// The place for a result, which must not be null.
template <class T>
T& output(T* pointer) {
    require(pointer != nullptr, CUDA_ERROR_INVALID_VALUE, "a pointer for a result is null");
    return *pointer;
}

} // namespace emulator
