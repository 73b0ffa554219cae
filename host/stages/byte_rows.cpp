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

Buffer upload_rows(Workspace& work, const ByteRows& rows, std::size_t width, Bytes more) {
    constexpr std::size_t piece_bytes = std::size_t{1} << 18; // which stay in the cache
    Buffer buffer = work.allocate(rows.size() * width + more.size());
    const std::size_t piece_rows = std::min(rows.size(), divide_up(piece_bytes, width));
    Encoded piece(piece_rows * width);
    for (std::size_t first = 0; first < rows.size(); first += piece_rows) {
        const std::size_t count = std::min(piece_rows, rows.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            const Bytes row = rows.bytes(first + i);
            const std::size_t kept = row.size() <= width ? row.size() : 0;
            std::fill_n(std::copy_n(row.data(), kept, &piece[i * width]), width - kept, 0);
        }
        work.upload(buffer, first * width, Bytes(piece).first(count * width));
    }
    work.upload(buffer, rows.size() * width, more);
    return buffer;
}

} // namespace pairwarp
