// All the points of one group that a chunk's equations use, numbered in the order of their making.
//
// On a GPU every launch that makes points also makes a canary: a point whose value the CPU knows.
#pragma once

#include "batch/stored_points.hpp"
#include "stages/hashing.hpp"
#include "stages/msm/msm.hpp"

namespace pairwarp {

class PointTable {
public:
    /// Where each of the points that were asked for lies. A bad one's row means nothing.
    struct Entries {
        Indices rows;
        AwaitStatuses statuses = {}; ///< empty if all are valid
    };

    PointTable(Workspace& work, Group group);

    /// The rows of the group's two canary points. Only a GPU has them.
    static constexpr std::array<std::uint32_t, 2> canary_rows{0, 1};

    /// Checks each point's subgroup, and reports infinity.
    Entries decode(const ByteRows& points, std::uint32_t format);

    /// The same, but points that are equal in every byte are decoded once, and share a row.
    Entries decode_once(const ByteRows& points, std::uint32_t format);

    /// Valid points, back to back in the "affine" encoding.
    Entries constants(Bytes points);

    /// Reports the messages that cannot be hashed.
    Entries hash(DistinctMessages texts, Bytes tag, Cofactor cofactor);

    /// Equal indices share a row. Reports those that have no point.
    Entries load(const StoredPoints& stored, const Indices& indices);

    /// List i is the next sizes[i] of `members`. Reports infinity, and equal sums share a row.
    Entries sums(Indices members, Indices sizes);
    Entries sums(const StoredPoints& stored, Indices indices, Indices sizes);

    Entries msm(MsmLists lists, PublicScalars scalars);

    /// The whole table, as affine points.
    const Array& all();

    /// Throws DeviceError if any canary is wrong. Until then, trust nothing that came of the table.
    void confirm();

private:
    Entries sums_in(const Array& points, Indices members, Indices sizes);
    Entries append(Array points, Indices positions, Bytes canaries);

    Workspace& work_;
    Group group_;
    std::size_t point_bytes_;
    std::vector<Array> parts_;
    std::uint32_t rows_ = 0;
    Indices known_rows_;
    Encoded known_points_; ///< what those rows must hold
};

} // namespace pairwarp
