// All the points of one group that a chunk's equations use, numbered in the order of their making.
//
// On a GPU every launch that makes points also makes a canary: a point whose value the CPU knows.
#pragma once

#include "batch/equation_rows.hpp"
#include "batch/stored_points.hpp"
#include "stages/hashing.hpp"
#include "stages/subgroups.hpp"

namespace pairwarp {

class PointTable {
public:
    /// Where each of the points that were asked for lies. A bad one's row means nothing.
    struct Entries {
        Indices rows;
        AwaitStatuses statuses = {}; ///< empty if all are valid
    };

    PointTable(Workspace& work, Group group, SubgroupSums& subgroup_sums);
    PointTable(const PointTable&) = delete;
    PointTable& operator=(const PointTable&) = delete;

    /// Reports infinity too.
    Entries decode(const ByteRows& points, std::uint32_t format,
                   Subgroup subgroup = Subgroup::check);

    /// The same, but points that are equal in every byte are decoded once, and share a row.
    Entries decode_once(const ByteRows& points, std::uint32_t format);

    /// Valid points, back to back in the "affine" encoding.
    Entries constants(Bytes points);

    /// Reports the messages that cannot be hashed. A hash to G1 stops before its cofactor is
    /// cleared. One to G2 stands for its cleared point, though it may be deferred.
    Entries hash(DistinctMessages texts, Bytes tag, Hasher hasher);

    /// Equal indices share a row. Reports those that have no point.
    Entries load(const StoredPoints& stored, const Indices& indices);

    /// List i is the next sizes[i] of `members`. Reports infinity, and equal sums share a row.
    Entries sums(Indices members, Indices sizes);
    Entries sums(const StoredPoints& stored, Indices indices, Indices sizes);

    /// The whole table, as affine points.
    const Array& all();

    [[nodiscard]] std::span<const SummedColumn> summed_columns() const { return summed_columns_; }

    /// Whether some hash was left outside the group.
    [[nodiscard]] bool has_cofactors() const { return has_cofactors_; }

    /// Throws DeviceError if any canary is wrong. Until then, trust nothing that came of the table.
    void confirm();

private:
    Entries decode_and_sum(const ByteRows& points, std::uint32_t format);
    Entries sums_in(const Array& points, Indices members, Indices sizes);
    Entries append(Array points, Indices positions, Bytes canaries);

    Workspace& work_;
    Group group_;
    SubgroupSums& subgroup_sums_;
    std::size_t point_bytes_;
    std::vector<Array> parts_;
    std::uint32_t rows_ = 0;
    std::vector<SummedColumn> summed_columns_;
    bool has_cofactors_ = false;
    Indices known_rows_;
    Encoded known_points_; ///< what those rows must hold
};

} // namespace pairwarp
