#include "driver/call.hpp"

#include <atomic>

#include <unistd.h>

namespace emulator {
namespace {

std::atomic<pid_t> initialized_in{0};

/// An error that needs no message: it was explained when it arose.
struct Repeated : Failure {
    explicit Repeated(CUresult result) : Failure(result, "") {}
};

bool is_routine(CUresult code) {
    return code == CUDA_ERROR_OUT_OF_MEMORY || code == CUDA_ERROR_NO_DEVICE;
}

} // namespace

CUresult Call::run(const char* name, Kind kind, const std::function<void(Call&)>& body) {
    // In a forked child, the mutex may be held by a thread that no longer exists.
    const pid_t owner = initialized_in;
    if (owner == 0 ? kind != Kind::before_init : owner != getpid()) {
        return CUDA_ERROR_NOT_INITIALIZED;
    }
    const std::string_view symbol = name;
    const std::string plain(symbol.substr(0, symbol.find("_v")));
    Call call(kind);
    Driver& driver = call.driver;
    ++driver.counters.calls;
    if (driver.injects(driver.settings.fail_call, plain, context_stack().top())) {
        driver.report(plain + ": an injected failure", true);
        call.deferred_ = driver.settings.fail_call.code();
        if (kind != Kind::release) {
            return call.deferred_;
        }
    }
    const auto fail = [&](CUresult code, const char* why) {
        if (!call.lock.owns_lock()) {
            call.lock.lock();
        }
        driver.report(plain + ": " + why, is_routine(code));
        return code;
    };
    try {
        body(call);
        return call.deferred_;
    } catch (const Repeated& error) {
        return error.code;
    } catch (const Failure& failure) {
        return fail(failure.code, failure.what());
    } catch (const std::bad_alloc&) {
        return fail(CUDA_ERROR_OUT_OF_MEMORY, "the host is out of memory");
    } catch (const std::exception& error) {
        return fail(CUDA_ERROR_UNKNOWN, error.what());
    }
}

void Call::initialize() {
    initialized_in = getpid();
}

ContextStack& Call::context_stack() {
    thread_local ContextStack stack;
    return stack;
}

Context& Call::context() {
    Context* const current = context_stack().top();
    require(current != nullptr, CUDA_ERROR_INVALID_CONTEXT, "no context is current on this thread");
    require(current->references > 0, CUDA_ERROR_CONTEXT_IS_DESTROYED,
            "the current context has been released");
    check(*current);
    return *current;
}

void Call::check(const Context& context) {
    if (context.sticky_error != CUDA_SUCCESS) {
        deferred_ = context.sticky_error;
        if (kind_ != Kind::release) {
            throw Repeated(deferred_);
        }
    }
}

Context& Call::device(CUdevice ordinal) const {
    require(ordinal >= 0 && ordinal < driver.settings.devices, CUDA_ERROR_INVALID_DEVICE,
            "there is no such device");
    return driver.contexts[ordinal];
}

std::shared_ptr<Stream> Call::stream(CUstream handle) {
    if (handle == nullptr || handle == CU_STREAM_LEGACY) {
        return context().default_stream;
    }
    std::shared_ptr<Stream> found = driver.streams.at(handle);
    check(*found->context);
    return found;
}

std::shared_ptr<Stream> Call::current_stream(CUstream handle) {
    const Context& current = context();
    std::shared_ptr<Stream> found = stream(handle);
    require(found->context == &current, CUDA_ERROR_INVALID_HANDLE,
            "the stream is not of the current context");
    return found;
}

} // namespace emulator
