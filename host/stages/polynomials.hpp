// Polynomials over Fr: Ethereum's blobs and cells, and Lagrange's coefficients.
//
// Scalars come in big-endian and below the order r, and go out in [1, r]. In each stage, a GPU must
// also get one of the CPU's results.
#pragma once

#include "abi.h"
#include "stages/byte_rows.hpp"
#include "stages/msm/randomizers.hpp"

namespace pairwarp {

constexpr std::size_t blob_values = std::size_t{BLOB_CELLS} * CELL_VALUES;
constexpr std::size_t cells_in_extended_blob = std::size_t{1} << CELL_INDEX_BITS;

struct Blob {
    Bytes values;
    Bytes commitment; ///< compressed
};

/// For each blob, EIP-4844's challenge z and then its polynomial's value there.
Encoded open_blobs(Workspace& work, std::vector<Blob> blobs);

/// It stands for the polynomial of degree below CELL_VALUES that takes these values on its coset.
struct Cell {
    Bytes values;
    std::uint32_t index;
};

struct RandomizedCell {
    Cell cell;
    std::uint32_t randomizer;
};

/// Each list's sum of randomized polynomials, as CELL_VALUES coefficients from the lowest. None may
/// be empty. Its cells of one index are summed first, and interpolated once.
Encoded interpolate_sums(Workspace& work, std::vector<std::vector<RandomizedCell>> lists,
                         const Randomizers& randomizers);

/// List i is the next sizes[i] of `xs`. For each x, this gives the weight of a polynomial's value
/// there in its value at zero. In a list with a zero or a repeated x, some weight is r.
Encoded lagrange_coefficients(Workspace& work, const ByteRows& xs, Indices sizes);

} // namespace pairwarp
