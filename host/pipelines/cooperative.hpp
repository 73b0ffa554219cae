// The layouts in which several lanes of a GPU share a pairing. See docs/layouts.md.
#pragma once

#include "pipelines/segments.hpp"

namespace pairwarp::cooperative {

/// The Miller function of each of the first `pairs` pairs, with a warp for each.
Array warp_miller_values(Workspace& work, const Array& g1, const Array& g2, std::size_t pairs);

/// The product of the Miller functions of each segment's pairs, with a tile for each segment.
Array tile_miller_products(Workspace& work, const Array& g1, const Array& g2,
                           const Segments& segments);

/// For Layout::warp or Layout::tile.
Array final_exponentiation(Workspace& work, const Array& values, Layout layout);

} // namespace pairwarp::cooperative
