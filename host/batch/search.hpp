// Which rows of a chunk satisfy their pairing equation, for little more than a Miller loop each.
#pragma once

#include "device/workspace.hpp"

namespace pairwarp {

/// The pairing of two points, given as rows of two arrays.
struct Term {
    std::uint32_t g1;
    std::uint32_t g2;
};

/// Row i claims that the product of terms[offsets[i], offsets[i + 1]) is one. Terms that name the
/// same point share a Miller loop.
struct EquationRows {
    const Array& g1; ///< affine points of the curve, of which only the part in G1 counts
    const Array& g2; ///< affine points, which must lie in G2
    std::vector<Term> terms = {};
    Indices offsets{0};

    /// If set, the last two rows are one that holds and one that does not. They pass through every
    /// kernel beside the others, and any other verdict on them is a DeviceError.
    bool has_canaries = false;

    [[nodiscard]] std::size_t canaries() const { return has_canaries ? 2 : 0; }

    /// Without the canaries.
    [[nodiscard]] std::size_t rows() const { return offsets.size() - 1 - canaries(); }
};

/// The rows whose equation fails, ascending, without the canaries.
///
/// A row that holds is never listed. One that fails is missed with a chance of 2^-security_bits
/// for each level of the search, over the operating system's randomness.
Indices failing_rows(Workspace& work, const EquationRows& equations, std::uint32_t security_bits);

} // namespace pairwarp
