// What a long call needs from the interpreter: the GIL, signals, warnings and exceptions.
#pragma once

#include "pairwarp/devices.hpp"
#include "pairwarp/errors.hpp"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <exception>
#include <optional>
#include <string>
#include <thread>
#include <utility>

namespace pairwarp::python {

namespace py = pybind11;

using Callback = std::optional<py::function>;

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

    /// Whether this is a child's copy of its parent's scope.
    [[nodiscard]] bool was_forked() const { return getpid() != process_; }

private:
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
        throw Error("the interpreter has shut down");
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

/// Tells `callback`, if there is one. Returns false if it raised. Needs the GIL.
inline bool report(const Callback& callback, std::size_t done, std::size_t total) {
    if (!callback) {
        return true;
    }
    PyObject* answer = PyObject_CallFunction(callback->ptr(), "nn", static_cast<py::ssize_t>(done),
                                             static_cast<py::ssize_t>(total));
    Py_XDECREF(answer);
    return answer != nullptr;
}

/// Returns work(progress), computed without the GIL. The library's regular calls to `progress`
/// take the GIL back for a moment, to answer Ctrl-C and to tell `callback`; an exception from
/// either cancels the work.
template <typename Work>
auto without_gil(const Callback& callback, const Work& work) {
    const Released released;
    const Progress progress = [&](std::size_t done, std::size_t total) {
        with_gil([&] { return PyErr_CheckSignals() == 0 && report(callback, done, total); });
        if (released.was_forked()) {
            throw Error("a call cannot go on in a forked child, which lacks its threads");
        }
    };
    return work(progress);
}

/// Issues a RuntimeWarning against the line that called the package. Needs no GIL.
inline void warn(const std::string& message) {
    with_gil([&] { return PyErr_WarnEx(PyExc_RuntimeWarning, message.c_str(), 2) == 0; });
}

/// Raises the library's errors as the classes of the same names in pairwarp._errors.
inline void translate_error(std::exception_ptr thrown) {
    const auto raise = [](const char* name, const auto&... arguments) {
        const py::object type = py::module_::import("pairwarp._errors").attr(name);
        py::set_error(type, type(arguments...));
    };
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const InvalidPointError& error) {
        raise("InvalidPointError", error.what(), error.indices);
    } catch (const DeviceError& error) {
        raise("DeviceError", error.what());
    } catch (const Error& error) {
        raise("PairwarpError", error.what());
    }
}

} // namespace pairwarp::python
