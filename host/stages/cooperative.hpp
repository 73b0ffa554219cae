// The layouts in which several lanes of a GPU share a pairing. See docs/layouts.md.
#pragma once

#include "device/workspace.hpp"

namespace pairwarp::cooperative {

/// The Miller function of each of the first `pairs` pairs, for Layout::Loop::pair.
Array miller_values(Workspace& work, const Array& g1, const Array& g2, std::size_t pairs,
                    const Layout& layout);

/// The product of the Miller functions of each segment's pairs, for Layout::Loop::slice.
Array sliced_miller_products(Workspace& work, const Array& g1, const Array& g2,
                             const Segments& segments, const Layout& layout);

Array final_exponentiation(Workspace& work, const Array& values, const Layout& layout);

} // namespace pairwarp::cooperative
