// Miller loops in the `tile` layout, which runs them a slice at a time. See
// docs/development/layouts.md.
#pragma once

#include "device/workspace.hpp"

namespace pairwarp {

/// The product of the Miller functions of each segment's pairs.
Array tile_miller_products(Workspace& work, const Array& g1, const Array& g2,
                           const Segments& segments);

} // namespace pairwarp
