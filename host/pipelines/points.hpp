// The stages that work on points. An affine point has two coordinates, and a projective one three.
#pragma once

#include "abi.h"
#include "pipelines/segments.hpp"

#include <optional>

namespace pairwarp {

/// A chunk's rows of a column. A null is nullopt.
using Cells = std::vector<std::optional<Bytes>>;

inline std::optional<Bytes> cell_of(const Column& column, std::size_t row) {
    return column.is_null(row) ? std::nullopt : std::optional(column[row]);
}

Cells cells_of(const Column& column, std::size_t begin, std::size_t end);

constexpr std::uint32_t affine_format = 0;
constexpr std::uint32_t uncompressed_format = FORMAT_FLAGGED | FORMAT_HIGH_FIRST;
constexpr std::uint32_t compressed_format = uncompressed_format | FORMAT_COMPRESSED;

struct Decoded {
    Array values; ///< a bad row's point is infinity
    std::vector<Status> statuses;
};

/// Cells of `width` bytes, back to back, with zeros for any other cell.
std::vector<std::uint8_t> pack(const Cells& cells, std::size_t width);

/// Overrides the statuses of the cells that pack() left out.
void mark_misfits(std::vector<Status>& statuses, const Cells& cells, std::size_t width);

enum class Subgroup : std::uint8_t { check, trust };

/// Affine points. Infinity, properly encoded, has Status::infinity.
Decoded decode_points(Workspace& work, Group group, const Cells& cells, std::uint32_t format,
                      Subgroup subgroup);

/// The same for Zcash's encoding, where each cell may be compressed or not, as its width says.
Decoded decode_either_width(Workspace& work, Group group, const Cells& cells, Subgroup subgroup);

/// One affine point of the curve's own, in the "affine" encoding.
Array constant_point(Workspace& work, Group group, Bytes encoded);

inline Array generator(Workspace& work, Group group) {
    return constant_point(work, group, work.curve().generators[degree(group) - 1]);
}

/// Affine points, back to back.
std::vector<std::uint8_t> encode_points(Workspace& work, Group group, const Array& points,
                                        std::uint32_t format);

/// Projective points to affine ones.
Array normalize(Workspace& work, Group group, const Array& points);

/// The sum of each segment's projective points.
Array sum(Workspace& work, Group group, const Array& points, const Segments& segments);

/// Affine multiples of affine points: one point for each scalar, or one for all. The scalars lie
/// back to back, each as wide as the curve's order.
Array multiply(Workspace& work, Group group, const Array& points, Bytes scalars);

/// Each segment's sum of [secret scalar of row i] points[i], from affine to projective.
Array blinded_sum(Workspace& work, Group group, const Array& points, const Segments& segments,
                  const blinding_seed& seed, std::uint32_t security_bits);

/// The given rows of an array.
Array gather(Workspace& work, const Array& array, const Indices& rows);

/// Some rows of an array, in order.
struct Selection {
    const Array& array;
    const Indices& rows;
};

/// A row of `even`, then one of `odd`, and so on. The two must select as many rows as each other.
Array interleave(Workspace& work, Selection even, Selection odd);

} // namespace pairwarp
