#include "device/segments.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace pairwarp {

Segments Segments::spread(std::size_t rows, std::size_t lanes, std::size_t reserved) {
    Segments segments;
    if (rows > 0) {
        const std::size_t fewest = divide_up(rows, SEGMENT_LIMIT);
        const std::size_t count =
            std::min(rows, std::max(round_up(fewest, lanes), fewest + reserved) - reserved);
        // The longer runs come first, so that lanes in lockstep mostly have equal ones.
        segments.append(rows % count, divide_up(rows, count));
        segments.append(count - rows % count, rows / count);
    }
    return segments;
}

Segments Segments::uniform(std::size_t count, std::size_t size) {
    Segments segments;
    segments.append(count, size);
    return segments;
}

void Segments::append(std::size_t count, std::size_t size) {
    if (size > limit_) {
        throw std::logic_error("a segment is longer than the kernels allow");
    }
    for (std::size_t i = 0; i < count; ++i) {
        offsets_.push_back(offsets_.back() + static_cast<std::uint32_t>(size));
    }
}

Indices Segments::order() const {
    Indices shortfalls(size());
    for (std::size_t run = 0; run < size(); ++run) {
        shortfalls[run] = limit_ - (offsets_[run + 1] - offsets_[run]);
    }
    return Bins(shortfalls, limit_ + 1).items;
}

Reduction::Reduction(const Indices& sizes, std::size_t longest, std::size_t limit)
    : segments(limit) {
    remaining.reserve(sizes.size());
    for (const std::size_t size : sizes) {
        const std::size_t runs = std::max<std::size_t>(divide_up(size, longest), 1);
        segments.append(runs - 1, longest);
        segments.append(1, size - (runs - 1) * longest);
        remaining.push_back(static_cast<std::uint32_t>(runs));
    }
}

std::size_t rows_per_lane(std::size_t rows, std::size_t lanes) {
    return std::clamp<std::size_t>(divide_up(rows, lanes), 1, SEGMENT_LIMIT);
}

Bins::Bins(const Indices& keys, std::size_t key_count) : items(keys.size()), sizes(key_count) {
    for (const std::uint32_t key : keys) {
        ++sizes[key];
    }
    Indices next(key_count);
    std::exclusive_scan(sizes.begin(), sizes.end(), next.begin(), 0U);
    for (std::uint32_t item = 0; item < keys.size(); ++item) {
        items[next[keys[item]]++] = item;
    }
}

Indices all_rows(std::size_t count) {
    Indices rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

} // namespace pairwarp
