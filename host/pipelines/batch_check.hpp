// Which rows of a chunk satisfy their pairing equation, for little more than a Miller loop each.
#pragma once

#include "pipelines/workspace.hpp"

namespace pairwarp {

/// Row i claims that e(g1[i], g2[i]) is the pairing of signatures[i] with the other group's
/// generator. All points are affine, and must lie in their subgroups.
struct Equations {
    const Array& g1;
    const Array& g2;
    const Array& signatures;
    Group signature_group;

    /// If set, the last two rows are one that holds and one that does not. They pass through every
    /// kernel beside the others, and any other verdict on them is a DeviceError.
    bool has_canaries;
};

/// The rows whose equation fails, ascending, without the canaries.
///
/// A row that holds is never listed. One that fails is missed with a chance of 2^-security_bits
/// for each level of the search, over the operating system's randomness.
Indices failing_rows(Workspace& work, const Equations& equations, std::uint32_t security_bits);

} // namespace pairwarp
