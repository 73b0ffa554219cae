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
    return work.upload(rows.size() * width + more.size(), [&](std::span<std::uint8_t> packed) {
        std::uint8_t* next = packed.data();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Bytes row = rows.bytes(i);
            const std::size_t kept = row.size() <= width ? row.size() : 0;
            next = std::fill_n(std::copy_n(row.data(), kept, next), width - kept, 0);
        }
        std::ranges::copy(more, next);
    });
}

} // namespace pairwarp
