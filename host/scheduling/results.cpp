#include "scheduling/results.hpp"

#include "device/segments.hpp"

#include <sys/mman.h>

#include <algorithm>

namespace pairwarp {
namespace {

/// A fault for each small page would cost more than all else that the host does for a pairing.
void ask_for_huge_pages([[maybe_unused]] std::uint8_t* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t page = std::size_t{2} << 20;
    const auto address = reinterpret_cast<std::uintptr_t>(memory);
    if (const std::size_t skipped = round_up(address, page) - address; size >= skipped + page) {
        madvise(memory + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
    }
#endif
}

} // namespace

GrowingMatrix::GrowingMatrix(std::size_t rows, std::size_t width) : matrix_(0, width) {
    matrix_.rows = rows;
    matrix_.bytes.reserve(rows * width);
    ask_for_huge_pages(matrix_.bytes.data(), rows * width);
}

std::span<std::uint8_t> GrowingMatrix::rows(std::size_t begin, std::size_t end) {
    const std::scoped_lock lock(mutex_);
    matrix_.bytes.resize(std::max(matrix_.bytes.size(), end * matrix_.width));
    return std::span(matrix_.bytes).subspan(begin * matrix_.width, (end - begin) * matrix_.width);
}

} // namespace pairwarp
