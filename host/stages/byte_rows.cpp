#include "stages/byte_rows.hpp"

#include <ranges>

namespace pairwarp {

ByteRows ByteRows::select(const Indices& positions) const {
    if (std::ranges::equal(positions, std::views::iota(std::size_t{0}, size_))) {
        return *this;
    }
    std::vector<std::size_t> rows(positions.size());
    std::ranges::transform(positions, rows.begin(), [this](std::size_t i) { return row_of(i); });
    return {column_, std::move(rows)};
}

// It is one copy, so that the canaries in `more` are lost if the rows are: zeros may be infinity.
Buffer upload_rows(Workspace& work, const ByteRows& rows, std::size_t width, Bytes more) {
    Encoded packed;
    packed.reserve(rows.size() * width + more.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const Bytes row = rows.bytes(i); row.size() <= width) {
            packed.insert(packed.end(), row.begin(), row.end());
        }
        packed.resize((i + 1) * width);
    }
    packed.insert(packed.end(), more.begin(), more.end());
    return work.upload(packed);
}

} // namespace pairwarp
