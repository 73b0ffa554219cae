// Moves rows between arrays on the device.
#pragma once

#include "device/workspace.hpp"

namespace pairwarp {

/// Some rows of an array, in order.
struct Selection {
    const Array& array;
    const Indices& rows;
};

/// The given rows of an array.
Array gather(Workspace& work, const Array& array, const Indices& rows);

/// A row of `even`, then one of `odd`, and so on. The two must select as many rows as each other.
Array interleave(Workspace& work, Selection even, Selection odd);

/// The rows of one or more arrays of the same kind, in turn.
Array concatenate(Workspace& work, const std::vector<const Array*>& parts);
Array concatenate(Workspace& work, std::span<const Array> parts);

} // namespace pairwarp
