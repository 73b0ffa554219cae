// What a long call needs from the interpreter: the GIL, signals, warnings and exceptions.
#pragma once

#include "gil.hpp"

#include "pairwarp/devices.hpp"
#include "pairwarp/errors.hpp"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <exception>
#include <optional>
#include <string>
#include <utility>

namespace pairwarp::python {

using Callback = std::optional<py::function>;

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
