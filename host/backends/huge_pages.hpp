// Huge pages for large blocks of the host's memory.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace pairwarp {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// For those that lie whole within the block. A system that will not have them refuses the advice.
inline void ask_for_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    if (std::align(huge_page_bytes, huge_page_bytes, memory, size) != nullptr) {
        madvise(memory, size / huge_page_bytes * huge_page_bytes, MADV_HUGEPAGE);
    }
#endif
}

} // namespace pairwarp
