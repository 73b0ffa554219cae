#include "scheduling/results.hpp"

#include "backends/huge_pages.hpp"

#include <algorithm>

namespace pairwarp {

GrowingMatrix::GrowingMatrix(std::size_t rows, std::size_t width) : matrix_(0, width) {
    matrix_.rows = rows;
    matrix_.bytes.reserve(rows * width);
    // A fault for each small page would cost more than all else that the host does for a pairing.
    ask_for_huge_pages(matrix_.bytes.data(), rows * width);
}

std::span<std::uint8_t> GrowingMatrix::rows(std::size_t begin, std::size_t end) {
    const std::scoped_lock lock(mutex_);
    matrix_.bytes.resize(std::max(matrix_.bytes.size(), end * matrix_.width));
    return std::span(matrix_.bytes).subspan(begin * matrix_.width, (end - begin) * matrix_.width);
}

} // namespace pairwarp
