// The stages that work on points. An affine point has two coordinates, and a projective one three.
#pragma once

#include "device/arrays.hpp"
#include "stages/encoding.hpp"

namespace pairwarp {

inline Array generator(Workspace& work, Group group) {
    return constant_points(work, group, work.curve().generators[degree(group) - 1]);
}

/// Projective points to affine ones.
Array normalize(Workspace& work, Group group, const Array& points);

/// The projective sum of each list of points, which may be affine or projective. List i is the
/// next sizes[i] of `indices`, and may have any length.
Array sum_lists(Workspace& work, Group group, const Array& points, const Indices& indices,
                const Indices& sizes);

/// The same for affine points on a CPU, by chords, in runs of at most `longest` rows. The sums are
/// affine if no list is longer than that, and otherwise may be. Some list must not be empty.
Array sum_by_chords(Workspace& work, Group group, const Array& points, const Indices& indices,
                    const Indices& sizes, std::size_t longest);

/// Whichever of those two is faster. The time depends on the points, which must be public.
Array sum_public_lists(Workspace& work, Group group, const Array& points, const Indices& indices,
                       const Indices& sizes);

/// The projective sums of groups of consecutive projective points.
Array group_sums(Workspace& work, Group group, Array points, Indices sizes);

/// Affine multiples of affine points: one point for each scalar, or one for all. The scalars are
/// big-endian, and as wide as the curve's order. `more` of them may follow, back to back.
Array multiply(Workspace& work, Group group, const Array& points, const ByteRows& scalars,
               Bytes more = {});

inline Array multiply(Workspace& work, Group group, const Array& points, Bytes scalars) {
    return multiply(work, group, points, Column(), scalars);
}

} // namespace pairwarp
