#include "stages/tile_slices.hpp"

#include "abi.h"

namespace pairwarp {

Array tile_miller_products(Workspace& work, const Array& g1, const Array& g2,
                           const Segments& segments) {
    const std::size_t pairs = segments.offsets().back();
    const Buffer offsets = work.upload(segments.offsets());
    const Array multiples = work.allocate_array(pairs, 3 * degree(Group::g2));
    Array products = work.allocate_array(segments.size(), fp12_elements);
    for (std::uint32_t first = 0; first < work.curve().miller_steps; first += TILE_SLICE_STEPS) {
        // Each slice writes to cleared buffers. So a kernel that does nothing makes the product
        // zero, which is seen as a fault, and does not just leave some lines out of it.
        const Array lines = work.allocate_array(pairs, TILE_SLICE_STEPS * line_elements);
        Array next = work.allocate_array(segments.size(), fp12_elements);
        work.launch_on(tile_layout.name, {pairs}, "lines", pairs, lines, multiples, g1, g2, first);
        work.launch_in(tile_layout, "miller_loop", next.rows, next, products, lines, offsets,
                       first);
        products = std::move(next);
    }
    return products;
}

} // namespace pairwarp
