#include "pairwarp/column.hpp"

#include <algorithm>
#include <stdexcept>

namespace pairwarp {

Column Column::fixed(const std::uint8_t* data, std::size_t rows, std::size_t width) {
    Column column = repeated({data, width}, rows);
    column.stride_ = width;
    return column;
}

Column Column::variable(Bytes data, std::span<const std::uint64_t> offsets) {
    if (offsets.empty() || !std::ranges::is_sorted(offsets) || offsets.back() > data.size()) {
        throw std::invalid_argument(
            "n rows need n + 1 offsets that never fall, and that stay within the data");
    }
    Column column;
    column.data_ = data.data();
    column.offsets_ = offsets.data();
    column.rows_ = offsets.size() - 1;
    return column;
}

Column Column::repeated(Bytes value, std::size_t rows) {
    Column column;
    column.data_ = value.data();
    column.rows_ = rows;
    column.width_ = value.size();
    return column;
}

Column Column::with_nulls(Bytes nulls) const {
    if (nulls.size() != rows_) {
        throw std::invalid_argument("a column needs one null flag for each row");
    }
    Column column = *this;
    column.nulls_ = nulls.data();
    return column;
}

} // namespace pairwarp
