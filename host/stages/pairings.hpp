// The stages that make and take values in Fp12.
#pragma once

#include "stages/hashing.hpp"
#include "stages/points.hpp"

namespace pairwarp {

/// The product of the Miller functions of each group of consecutive pairs of affine points. The
/// groups may have any size.
Array group_miller_products(Workspace& work, const Array& g1, const Array& g2, Indices sizes);

/// The same for pairs whose points of G2 are rows of an array. Where many name the same row, its
/// lines are computed once. If any are, so are those of the pairs listed as `canaries`.
Array group_miller_products(Workspace& work, const Array& g1, Selection g2, Indices sizes,
                            const Indices& canaries);

/// The same by the fastest loops, which are only for points that have been tested: those of the
/// twist must lie in G2. With Cofactor::keep they are hashes that stand for their cleared points,
/// and then the others must lie in G1.
Array tested_miller_products(Workspace& work, const Array& g1, const Array& g2, Indices sizes,
                             Cofactor cofactor);

/// The pairs that must share their squarings for the twisted ate loop, which has twice as many, to
/// cost less than clearing their cofactors.
constexpr std::size_t least_twisted_pairs = 3;

/// The power of the pairing that other libraries return.
Array final_exponentiation(Workspace& work, const Array& values);

/// The same two in a given layout, which is `thread` on a CPU. Miller values of two
/// layouts may differ by a factor that the final exponentiation removes.
Array group_miller_products(Workspace& work, const Array& g1, const Array& g2, Indices sizes,
                            const Layout& layout);
Array final_exponentiation(Workspace& work, const Array& values, const Layout& layout);

/// One loop for each segment. None may have more than the layout's `most_pairs`.
Array miller_products(Workspace& work, const Array& g1, const Array& g2, const Segments& segments,
                      const Layout& layout);

/// The points of G2 whose lines are computed once, for all the pairs that have them.
struct LineTables {
    Indices points;  ///< for each table, a pair that has its point
    Indices of_pair; ///< one more than each pair's table, or zero if it has none
};

/// Miller products in the `thread` layout, with tables.
Array miller_products(Workspace& work, const Array& g1, const Array& g2, const Segments& segments,
                      const LineTables& tables);

/// The two loops that tested_miller_products() adds. The first is for layouts with one lane a
/// pairing. In the second, a CPU's lane takes a bundle of segments.
Array twisted_miller_products(Workspace& work, const Array& g1, const Array& hashes,
                              const Segments& segments, const Layout& layout);
Array affine_miller_products(Workspace& work, const Array& g1, const Array& g2,
                             const Segments& segments, const Segments& bundles, Cofactor cofactor);

/// From final exponentiations to textbook pairings.
Array make_exact(Workspace& work, const Array& values);

/// The product of each segment's values.
Array product(Workspace& work, const Array& values, const Segments& segments);

/// The product of each group of consecutive values. The groups may have any size.
Array group_products(Workspace& work, Array values, Indices sizes);

/// Each value to the power of its scalar. Those are as for multiply().
Array raise_to(Workspace& work, const Array& values, const ByteRows& scalars, Bytes more);

/// For encoded products of sound factors. Those are never zero, so a zero is a DeviceError.
void require_no_zero(const Workspace& work, Bytes values);

/// Status::valid for each value that is one, and Status::mismatch for the rest.
std::vector<Status> compare_with_one(Workspace& work, const Array& values);

} // namespace pairwarp
