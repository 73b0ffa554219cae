// Giving up the GIL and taking it back, in a process that may fork or exit meanwhile.
#pragma once

#include <pybind11/pybind11.h>

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <thread>

namespace pairwarp::python {

namespace py = pybind11;

/// A scope without the GIL, in which a daemon thread may outlive the interpreter.
///
/// Python ends such a thread when it asks for the GIL, by unwinding its stack. The library's frames
/// must be unwound, since that stops its workers. Those above this scope must not, since they own
/// Python objects. So the thread sleeps here until the process ends.
class Released {
public:
    Released() {
        [[maybe_unused]] static const bool hooked = hook();
        runs_shutdown_ = Py_IsInitialized() == 0;
        ++open_scopes_;
        state_ = PyEval_SaveThread();
    }

    Released(const Released&) = delete;
    Released& operator=(const Released&) = delete;

    ~Released() {
        if (!was_forked()) {
            --open_scopes_;
        }
        if (is_abandoned()) {
            sleep_forever();
        }
        try {
            PyEval_RestoreThread(state_);
        } catch (...) { // the unwinding of pthread_exit
            sleep_forever();
        }
    }

    /// Whether the interpreter is shutting down on another thread.
    static bool is_abandoned() { return Py_IsInitialized() == 0 && !runs_shutdown_; }

private:
    /// Whether this is a child's copy of its parent's scope.
    [[nodiscard]] bool was_forked() const { return getpid() != process_; }

    static bool hook() {
        pthread_atfork(nullptr, nullptr, [] { open_scopes_ = 0; });
        return Py_AtExit(wait_for_scopes) == 0;
    }

    /// Lets workers stop before exit() takes down the drivers. A callback may never return, though.
    static void wait_for_scopes() {
        using namespace std::chrono_literals;
        for (auto left = 2000ms; open_scopes_ > 0 && left > 0ms; left -= 5ms) {
            std::this_thread::sleep_for(5ms);
        }
    }

    [[noreturn]] static void sleep_forever() {
        for (;;) {
            pause();
        }
    }

    static inline std::atomic<int> open_scopes_ = 0;
    static inline thread_local bool runs_shutdown_ = false;

    const pid_t process_ = getpid();
    PyThreadState* state_ = nullptr;
};

/// Runs `action` with the GIL, and throws Python's error if it returns false. The thread may be
/// unwound from inside without the GIL, so `action` must use the C API, and no destructor.
template <typename Action>
void with_gil(const Action& action) {
    if (Released::is_abandoned()) {
        throw std::runtime_error("the interpreter has shut down");
    }
    std::optional<py::error_already_set> raised;
    const PyGILState_STATE before = PyGILState_Ensure();
    if (!action()) {
        raised.emplace();
    }
    PyGILState_Release(before);
    if (raised) {
        throw *raised;
    }
}

} // namespace pairwarp::python
