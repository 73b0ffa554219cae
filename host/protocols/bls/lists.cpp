#include "protocols/bls/lists.hpp"

namespace pairwarp {
namespace {

/// A row is never split, and this keeps its indices within 32 bits.
constexpr std::size_t longest_list = std::size_t{1} << 22;

} // namespace

Status Lists::status(std::size_t row) const {
    if (!lists_.nulls.empty() && lists_.nulls[row] != 0) {
        return Status::bad_encoding;
    }
    return first(row + 1) - first(row) > longest_list ? Status::bad_length : Status::valid;
}

std::size_t Lists::size(std::size_t row) const {
    return status(row) == Status::valid ? first(row + 1) - first(row) : 0;
}

std::size_t Lists::bytes(std::size_t row) const {
    std::size_t total = 0;
    for (std::size_t i = first(row), end = i + size(row); i < end; ++i) {
        total += lists_.values[i].size();
    }
    return total;
}

ChunkLists Lists::chunk(std::size_t begin, std::vector<Status> statuses) const {
    const std::size_t end = begin + statuses.size();
    Indices offsets(statuses.size() + 1);
    for (std::size_t i = 0; i < statuses.size(); ++i) {
        offsets[i + 1] = offsets[i] + (statuses[i] == Status::valid ? size(begin + i) : 0);
    }
    if (offsets.back() == first(end) - first(begin)) {
        return {{values(), first(begin), first(end)}, std::move(offsets), std::move(statuses)};
    }
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < statuses.size(); ++i) {
        for (std::size_t k = 0; k < offsets[i + 1] - offsets[i]; ++k) {
            kept.push_back(first(begin + i) + k);
        }
    }
    return {{values(), std::move(kept)}, std::move(offsets), std::move(statuses)};
}

} // namespace pairwarp
