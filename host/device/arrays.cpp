#include "device/arrays.hpp"

namespace pairwarp {
namespace {

/// Overwrites the rows first, first + step, ... of `to`.
void copy_rows(Workspace& work, const Array& to, std::size_t first, std::uint32_t step,
               Selection from) {
    work.launch("gather", from.rows.size(), to, static_cast<std::uint32_t>(first), step, from.array,
                work.upload(from.rows), to.elements);
}

} // namespace

Array gather(Workspace& work, const Array& array, const Indices& rows) {
    Array chosen = work.allocate_array(rows.size(), array.elements);
    copy_rows(work, chosen, 0, 1, {array, rows});
    return chosen;
}

Array interleave(Workspace& work, Selection even, Selection odd) {
    Array both = work.allocate_array(even.rows.size() + odd.rows.size(), even.array.elements);
    copy_rows(work, both, 0, 2, even);
    copy_rows(work, both, 1, 2, odd);
    return both;
}

Array concatenate(Workspace& work, const std::vector<const Array*>& parts) {
    std::size_t rows = 0;
    for (const Array* part : parts) {
        rows += part->rows;
    }
    Array all = work.allocate_array(rows, parts.front()->elements);
    std::size_t first = 0;
    for (const Array* part : parts) {
        work.copy(all, first, *part);
        first += part->rows;
    }
    return all;
}

Array concatenate(Workspace& work, std::span<const Array> parts) {
    std::vector<const Array*> addresses;
    for (const Array& part : parts) {
        addresses.push_back(&part);
    }
    return concatenate(work, addresses);
}

} // namespace pairwarp
