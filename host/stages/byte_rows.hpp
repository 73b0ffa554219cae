// A chunk's input, while it is still on the host.
#pragma once

#include "device/workspace.hpp"

#include <algorithm>
#include <optional>

namespace pairwarp {

/// Bytes that are owned, where `Bytes` are only viewed.
using Encoded = std::vector<std::uint8_t>;

inline Encoded joined(Bytes first, Bytes second) {
    Encoded both(first.size() + second.size());
    std::ranges::copy(second, std::ranges::copy(first, both.begin()).out);
    return both;
}

/// A view of some rows of a column.
class ByteRows {
public:
    ByteRows(const Column& column) : ByteRows(column, 0, column.size()) {}
    ByteRows(const Column& column, std::size_t begin, std::size_t end)
        : column_(column), first_(begin), size_(end - begin) {}
    ByteRows(const Column& column, std::vector<std::size_t> rows)
        : column_(column), size_(rows.size()), rows_(std::move(rows)) {}

    /// Rows of `width` bytes, back to back.
    ByteRows(Bytes bytes, std::size_t width)
        : ByteRows(Column::fixed(bytes.data(), bytes.size() / width, width)) {}

    [[nodiscard]] std::size_t size() const { return size_; }

    /// A null is nullopt.
    [[nodiscard]] std::optional<Bytes> operator[](std::size_t i) const {
        const std::size_t row = row_of(i);
        return column_.is_null(row) ? std::nullopt : std::optional(column_[row]);
    }

    /// A null has no bytes here.
    [[nodiscard]] Bytes bytes(std::size_t i) const { return (*this)[i].value_or(Bytes{}); }

    [[nodiscard]] ByteRows select(const Indices& positions) const;

private:
    [[nodiscard]] std::size_t row_of(std::size_t i) const {
        return rows_.empty() ? first_ + i : rows_[i];
    }

    Column column_;
    std::size_t first_ = 0;
    std::size_t size_;
    std::vector<std::size_t> rows_; ///< empty if they are consecutive
};

/// Why a row is not `width` bytes, or Status::valid.
inline Status width_status(const std::optional<Bytes>& row, std::size_t width) {
    if (!row) {
        return Status::bad_encoding;
    }
    return row->size() == width ? Status::valid : Status::bad_length;
}

/// Uploads `width` bytes for each row, and then `more`. Zeros follow a shorter row, and take the
/// place of a null or a longer one.
Buffer upload_rows(Workspace& work, const ByteRows& rows, std::size_t width, Bytes more = {});

} // namespace pairwarp
