// Python's ints and lists as Integers and Values, and calls that leave the interpreter.
#pragma once

#include "../core/gil.hpp"
#include "reference/interrupt.hpp"
#include "reference/value.hpp"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <utility>

namespace pairwarp::reference {

namespace py = pybind11;

/// For py::call_guard: the call runs without the GIL, and answers Ctrl-C.
class Computing {
public:
    Computing() : outer_(std::exchange(interrupt_check, check_signals)) {}
    ~Computing() { interrupt_check = outer_; }
    Computing(const Computing&) = delete;
    Computing& operator=(const Computing&) = delete;

private:
    static void check_signals() {
        // Waiting for the GIL is slow while other threads run Python code.
        static thread_local std::chrono::steady_clock::time_point next;
        if (std::chrono::steady_clock::now() < next) {
            return;
        }
        python::with_gil([] { return PyErr_CheckSignals() == 0; });
        next = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
    }

    InterruptCheck outer_;
    python::Released released_;
};

inline py::object checked(PyObject* result) {
    if (result == nullptr) {
        throw py::error_already_set();
    }
    return py::reinterpret_steal<py::object>(result);
}

/// Both ways go through hexadecimal, which takes linear time and has no limit on its length.
inline Integer to_integer(py::handle number) {
    if (py::isinstance<py::str>(number)) {
        throw py::type_error("a str is where an int belongs: convert it with int(text, 0)");
    }
    return Integer(checked(PyNumber_ToBase(number.ptr(), 16)).cast<std::string>());
}

inline py::object from_integer(const Integer& number) {
    return checked(PyLong_FromString(number.get_str(16).c_str(), nullptr, 16));
}

inline Value to_value(py::handle object, int depth = 0) {
    if (object.is_none()) {
        return {};
    }
    if (!py::isinstance<py::list>(object) && !py::isinstance<py::tuple>(object)) {
        return to_integer(object);
    }
    if (depth == 8) {
        throw py::value_error("the lists are nested too deeply");
    }
    std::vector<Value> items;
    for (const py::handle item : object) {
        items.push_back(to_value(item, depth + 1));
    }
    return Value(std::move(items));
}

inline py::object from_value(const Value& value) {
    if (value.is_nothing()) {
        return py::none();
    }
    if (value.is_integer()) {
        return from_integer(value.integer("it"));
    }
    py::list items;
    for (const Value& item : value.list("it")) {
        items.append(from_value(item));
    }
    return items;
}

} // namespace pairwarp::reference

namespace pybind11::detail {

// A conversion that fails raises its own TypeError, in place of pybind11's list of overloads.

template <>
struct type_caster<pairwarp::reference::Integer> {
    PYBIND11_TYPE_CASTER(pairwarp::reference::Integer, const_name("int"));

    bool load(handle source, bool /*convert*/) {
        value = pairwarp::reference::to_integer(source);
        return true;
    }

    static handle cast(const pairwarp::reference::Integer& source, return_value_policy /*policy*/,
                       handle /*parent*/) {
        return pairwarp::reference::from_integer(source).release();
    }
};

template <>
struct type_caster<pairwarp::reference::Value> {
    PYBIND11_TYPE_CASTER(pairwarp::reference::Value, const_name("object"));

    bool load(handle source, bool /*convert*/) {
        value = pairwarp::reference::to_value(source);
        return true;
    }

    static handle cast(const pairwarp::reference::Value& source, return_value_policy /*policy*/,
                       handle /*parent*/) {
        return pairwarp::reference::from_value(source).release();
    }
};

} // namespace pybind11::detail
