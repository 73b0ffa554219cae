// Runs a call of the library, and hands its result to Python.
#pragma once

#include "call.hpp"
#include "column.hpp"

#include "pairwarp/pairwarp.hpp"

namespace pairwarp::python {

inline Bytes as_bytes(const std::string& text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

template <typename Enum>
Array<std::uint8_t> to_codes(const std::vector<Enum>& values) {
    static_assert(sizeof(Enum) == 1);
    return copy_of(reinterpret_cast<const std::uint8_t*>(values.data()), values.size());
}

inline py::object to_python(const Result& result) {
    return py::make_tuple(to_codes(result.status), to_codes(result.culprit), result.device);
}

inline py::object to_python(Matrix matrix) {
    return to_array(std::move(matrix));
}

inline py::object to_python(testing::Sample sample) {
    return py::make_tuple(to_array(std::move(sample.pubkeys)), to_array(std::move(sample.messages)),
                          to_array(std::move(sample.signatures)));
}

template <typename Work>
py::object run(const Callback& callback, const Work& work) {
    return to_python(without_gil(callback, work));
}

} // namespace pairwarp::python
