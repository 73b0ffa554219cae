#include "pipelines/job.hpp"

namespace pairwarp {
namespace {

/// This keeps every byte offset of a chunk within 32 bits.
constexpr std::size_t most_extra_bytes = std::size_t{1} << 28;

Weight weight_of(const Job& job, std::size_t item) {
    return job.weigh ? job.weigh(item) : Weight{};
}

} // namespace

std::vector<Piece> cut(const Job& job, std::size_t rows, std::size_t memory) {
    const std::size_t row_bytes = job.elements_per_row * job.curve.stored_bytes;
    std::vector<Piece> chunks;
    std::size_t extra_bytes = 0;
    for (std::size_t item = 0; item < job.items; ++item) {
        const Weight weight = weight_of(job, item);
        extra_bytes += weight.extra_bytes;
        if (chunks.empty() || chunks.back().rows + weight.rows > rows ||
            extra_bytes > most_extra_bytes ||
            (chunks.back().rows + weight.rows + spare_rows) * row_bytes + extra_bytes > memory) {
            chunks.push_back({item, item, 0});
            extra_bytes = weight.extra_bytes;
        }
        chunks.back().end = item + 1;
        chunks.back().rows += weight.rows;
    }
    return chunks;
}

Weight total_weight(const Job& job) {
    Weight total{0, 0};
    for (std::size_t item = 0; item < job.items; ++item) {
        const Weight weight = weight_of(job, item);
        total.rows += weight.rows;
        total.extra_bytes += weight.extra_bytes;
    }
    return total;
}

Matrix allocate_results(const Job& job, std::size_t width, const Progress& progress) {
    constexpr std::size_t slice = std::size_t{16} << 20;
    const std::size_t size = job.items * width;
    const std::size_t total = total_weight(job).rows;
    Matrix results(0, width);
    results.rows = job.items;
    results.bytes.reserve(size);
    while (progress && results.bytes.size() + slice < size) {
        results.bytes.resize(results.bytes.size() + slice);
        progress(0, total);
    }
    results.bytes.resize(size);
    return results;
}

} // namespace pairwarp
