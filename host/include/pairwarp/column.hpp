// Rows of bytes, as every call takes and returns them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pairwarp {

using Bytes = std::span<const std::uint8_t>;

/// A view of byte strings, one a row. It owns nothing: the memory must outlive the call that
/// reads it, and must not change during that call.
class Column {
public:
    Column() = default;

    /// `rows` rows of `width` bytes, back to back.
    static Column fixed(const std::uint8_t* data, std::size_t rows, std::size_t width);

    /// Row i is data[offsets[i], offsets[i + 1]).
    /// Throws std::invalid_argument if the offsets are missing, fall, or overrun `data`.
    static Column variable(Bytes data, std::span<const std::uint64_t> offsets);

    /// The same `value` in each of `rows` rows.
    static Column repeated(Bytes value, std::size_t rows);

    /// Indices into a KeySet: each row is the eight bytes of one.
    static Column indices(std::span<const std::int64_t> values) {
        return fixed(reinterpret_cast<const std::uint8_t*>(values.data()), values.size(), 8);
    }

    /// This column, with row i null wherever nulls[i] is not zero.
    /// Throws std::invalid_argument unless there is one flag a row.
    [[nodiscard]] Column with_nulls(Bytes nulls) const;

    [[nodiscard]] std::size_t size() const { return rows_; }
    [[nodiscard]] bool is_null(std::size_t row) const {
        return nulls_ != nullptr && nulls_[row] != 0;
    }
    [[nodiscard]] Bytes operator[](std::size_t row) const {
        if (offsets_ != nullptr) {
            return {data_ + offsets_[row], data_ + offsets_[row + 1]};
        }
        return {data_ + row * stride_, width_};
    }

private:
    const std::uint8_t* data_ = nullptr;
    const std::uint64_t* offsets_ = nullptr;
    const std::uint8_t* nulls_ = nullptr;
    std::size_t rows_ = 0;
    std::size_t width_ = 0;
    std::size_t stride_ = 0;
};

/// A list a row: row i is values[offsets[i], offsets[i + 1]). The offsets start at 0, never fall
/// and end at the number of values, or the call that reads them throws std::invalid_argument.
struct Ragged {
    Column values;
    std::span<const std::uint64_t> offsets;
    Bytes nulls = {}; ///< empty, or a flag for each list that is not zero if the list is null
};

/// `rows` byte strings of `width` bytes each, back to back in `bytes`.
struct Matrix {
    Matrix() = default;
    Matrix(std::size_t row_count, std::size_t row_width)
        : rows(row_count), width(row_width), bytes(row_count * row_width) {}

    [[nodiscard]] Column column() const { return Column::fixed(bytes.data(), rows, width); }

    std::size_t rows = 0;
    std::size_t width = 0;
    std::vector<std::uint8_t> bytes;
};

} // namespace pairwarp
