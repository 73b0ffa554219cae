#include "scheduling/job.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

/// This keeps every byte offset of a chunk within 32 bits.
constexpr std::size_t most_extra_bytes = std::size_t{1} << 28;

} // namespace

Weight total_weight(const Job& job) {
    Weight total{job.weigh ? 0 : job.items, 0};
    for (std::size_t item = 0; job.weigh && item < job.items; ++item) {
        const Weight weight = job.weigh(item);
        total.rows += weight.rows;
        total.extra_bytes += weight.extra_bytes;
    }
    return total;
}

std::vector<Piece> cut(const Job& job, std::size_t rows, std::size_t memory, std::size_t halved) {
    std::vector<Piece> chunks;
    const auto limit = [&](std::size_t chunk) {
        return chunk < halved ? divide_up(rows, 2) : rows;
    };
    if (!job.weigh) {
        for (std::size_t begin = 0; begin < job.items; begin = chunks.back().end) {
            const std::size_t count = std::min(limit(chunks.size()), job.items - begin);
            chunks.push_back({begin, begin + count, count});
        }
        return chunks;
    }
    std::size_t extra_bytes = 0;
    for (std::size_t item = 0; item < job.items; ++item) {
        const Weight weight = job.weigh(item);
        extra_bytes += weight.extra_bytes;
        if (chunks.empty() || chunks.back().rows + weight.rows > limit(chunks.size() - 1) ||
            extra_bytes > most_extra_bytes ||
            (chunks.back().rows + weight.rows + spare_rows) * job.row_bytes() + extra_bytes >
                memory) {
            chunks.push_back({item, item, 0});
            extra_bytes = weight.extra_bytes;
        }
        chunks.back().end = item + 1;
        chunks.back().rows += weight.rows;
    }
    return chunks;
}

} // namespace pairwarp
