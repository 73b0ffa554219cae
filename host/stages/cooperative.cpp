#include "stages/cooperative.hpp"

#include "abi.h"

namespace pairwarp::cooperative {
namespace {

constexpr std::size_t projective_g2_elements = 6;

/// Queues a kernel that gives each item a team of lanes.
template <class... Arguments>
void launch(Workspace& work, const Layout& layout, std::string_view kernel, std::size_t items,
            const Arguments&... arguments) {
    const std::size_t warps = divide_up(items, WARP_LANES / layout.team_lanes);
    work.launch_in(layout.name, warps * WARP_LANES, kernel, items, arguments...);
}

} // namespace

Array miller_values(Workspace& work, const Array& g1, const Array& g2, std::size_t pairs,
                    const Layout& layout) {
    Array values = work.allocate_array(pairs, fp12_elements);
    launch(work, layout, "miller_loop", pairs, values, g1, g2);
    return values;
}

Array sliced_miller_products(Workspace& work, const Array& g1, const Array& g2,
                             const Segments& segments, const Layout& layout) {
    const std::size_t pairs = segments.offsets().back();
    const Buffer offsets = work.upload(segments.offsets());
    const Array multiples = work.allocate_array(pairs, projective_g2_elements);
    Array products = work.allocate_array(segments.size(), fp12_elements);
    for (std::uint32_t first = 0; first < work.curve().miller_steps; first += TILE_SLICE_STEPS) {
        // Each slice writes to cleared buffers. So a kernel that does nothing makes the product
        // zero, which is seen as a fault, and does not just leave some lines out of it.
        const Array lines = work.allocate_array(pairs, TILE_SLICE_STEPS * line_elements);
        Array next = work.allocate_array(segments.size(), fp12_elements);
        work.launch_in(layout.name, pairs, "lines", pairs, lines, multiples, g1, g2, first);
        launch(work, layout, "miller_loop", next.rows, next, products, lines, offsets, first);
        products = std::move(next);
    }
    return products;
}

Array final_exponentiation(Workspace& work, const Array& values, const Layout& layout) {
    Array powers = work.allocate_array(values.rows, fp12_elements);
    launch(work, layout, "final_exponentiation", values.rows, powers, values);
    return powers;
}

} // namespace pairwarp::cooperative
