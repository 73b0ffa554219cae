// Columns and matrices, to and from NumPy without a copy.
#pragma once

#include "pairwarp/column.hpp"

#include <pybind11/numpy.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace pairwarp::python {

namespace py = pybind11;

template <typename Element>
using Array = py::array_t<Element, py::array::c_style>;

template <typename Element>
std::span<const Element> as_span(const Array<Element>& array) {
    return {array.data(), static_cast<std::size_t>(array.size())};
}

/// NumPy's own copy would give up the GIL, which only a Released may do.
template <typename Element>
Array<Element> copy_of(const Element* values, std::size_t count) {
    Array<Element> array(static_cast<py::ssize_t>(count));
    std::copy_n(values, count, array.mutable_data());
    return array;
}

template <typename Element>
Array<Element> copy_of(const std::vector<Element>& values) {
    return copy_of(values.data(), values.size());
}

/// A (rows, width) array that takes over the matrix's memory.
inline Array<std::uint8_t> to_array(Matrix matrix) {
    auto bytes = std::make_unique<std::vector<std::uint8_t>>(std::move(matrix.bytes));
    const py::capsule owner(
        bytes.get(), [](void* owned) { delete static_cast<std::vector<std::uint8_t>*>(owned); });
    return Array<std::uint8_t>({matrix.rows, matrix.width}, bytes.release()->data(), owner);
}

/// A Column, and the Python objects whose memory it views.
struct HeldColumn {
    Column view;
    py::tuple owners;

    static HeldColumn fixed(const Array<std::uint8_t>& rows) {
        return {Column::fixed(rows.data(), rows.shape(0), rows.shape(1)), py::make_tuple(rows)};
    }

    static HeldColumn variable(const Array<std::uint8_t>& data,
                               const Array<std::uint64_t>& offsets) {
        return {Column::variable(as_span(data), as_span(offsets)), py::make_tuple(data, offsets)};
    }

    static HeldColumn repeated(const Array<std::uint8_t>& value, std::size_t rows) {
        return {Column::repeated(as_span(value), rows), py::make_tuple(value)};
    }

    [[nodiscard]] HeldColumn with_nulls(const Array<std::uint8_t>& nulls) const {
        return {view.with_nulls(as_span(nulls)), py::make_tuple(owners, nulls)};
    }

    /// One row, or nothing for a null.
    [[nodiscard]] std::optional<py::bytes> row(std::size_t index) const {
        if (index >= view.size()) {
            throw py::index_error("the column has no row " + std::to_string(index));
        }
        if (view.is_null(index)) {
            return std::nullopt;
        }
        return py::bytes(std::string(view[index].begin(), view[index].end()));
    }

    /// A copy. Throws std::invalid_argument unless every row has `width` bytes.
    [[nodiscard]] Array<std::uint8_t> copy(std::size_t width) const {
        Matrix matrix(view.size(), width);
        for (std::size_t row = 0; row < view.size(); ++row) {
            if (view.is_null(row) || view[row].size() != width) {
                throw std::invalid_argument("row " + std::to_string(row) + " does not have " +
                                            std::to_string(width) + " bytes");
            }
            std::ranges::copy(view[row], matrix.bytes.data() + row * width);
        }
        return to_array(std::move(matrix));
    }

    /// A copy, as the (data, offsets) that variable() takes and the flags for with_nulls().
    [[nodiscard]] py::tuple parts() const {
        std::vector<std::uint8_t> data;
        std::vector<std::uint64_t> offsets{0};
        std::vector<std::uint8_t> nulls;
        for (std::size_t index = 0; index < view.size(); ++index) {
            data.insert(data.end(), view[index].begin(), view[index].end());
            offsets.push_back(data.size());
            nulls.push_back(view.is_null(index) ? 1 : 0);
        }
        return py::make_tuple(copy_of(data), copy_of(offsets), copy_of(nulls));
    }
};

/// The same for a Ragged.
struct HeldLists {
    HeldLists(const HeldColumn& values, const Array<std::uint64_t>& offsets,
              const Array<std::uint8_t>& nulls)
        : view{values.view, as_span(offsets), as_span(nulls)},
          owners(py::make_tuple(values.owners, offsets, nulls)) {}

    Ragged view;
    py::tuple owners;
};

} // namespace pairwarp::python
