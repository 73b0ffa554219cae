// The stages that work on points. An affine point has two coordinates, and a projective one three.
#pragma once

#include "abi.h"
#include "pipelines/arrays.hpp"
#include "pipelines/cells.hpp"
#include "pipelines/segments.hpp"

namespace pairwarp {

constexpr std::uint32_t affine_format = 0;
constexpr std::uint32_t uncompressed_format = FORMAT_FLAGGED | FORMAT_HIGH_FIRST;
constexpr std::uint32_t compressed_format = uncompressed_format | FORMAT_COMPRESSED;

/// The name of a kernel that there is one of for each group.
inline std::string kernel_name(Group group, std::string_view name) {
    return (group == Group::g1 ? "g1_" : "g2_") + std::string(name);
}

struct Decoded {
    Array values; ///< a bad row's point is infinity
    std::vector<Status> statuses;
};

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

/// Affine points, back to back. A blank one is a fault of the device.
std::vector<std::uint8_t> encode_points(Workspace& work, Group group, const Array& points,
                                        std::uint32_t format);

/// Projective points to affine ones.
Array normalize(Workspace& work, Group group, const Array& points);

/// The projective sum of each list of points, which may be affine or projective. List i is the
/// next sizes[i] of `indices`, and may have any length.
Array sum_lists(Workspace& work, Group group, const Array& points, const Indices& indices,
                const Indices& sizes);

/// The same for groups of consecutive projective points.
Array group_sums(Workspace& work, Group group, Array points, Indices sizes);

/// Affine multiples of affine points: one point for each scalar, or one for all. The scalars lie
/// back to back, each as wide as the curve's order.
Array multiply(Workspace& work, Group group, const Array& points, Bytes scalars);

} // namespace pairwarp
