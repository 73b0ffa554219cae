#include "batch/point_table.hpp"

#include "stages/cpu_oracle.hpp"
#include "stages/equal_rows.hpp"
#include "stages/pairings.hpp"

#include <numeric>
#include <stdexcept>

namespace pairwarp {
namespace {

/// Throws std::logic_error for an index that has no point.
Indices rows_in(const StoredPoints& stored, Indices indices) {
    for (std::uint32_t& index : indices) {
        if (index >= stored.size()) {
            throw std::logic_error("a protocol used a point that is not stored");
        }
        index += StoredPoints::first_row;
    }
    return indices;
}

} // namespace

PointTable::PointTable(Workspace& work, Group group, SubgroupSums& subgroup_sums)
    : work_(work), group_(group), subgroup_sums_(subgroup_sums),
      point_bytes_(work.curve().point_bytes(group, affine_format)) {
    if (work.device().is_gpu) {
        constants(canary_points(work, group));
    }
}

/// Takes over `points`, whose last rows must equal `canaries`, and finds `positions` among them.
PointTable::Entries PointTable::append(Array points, Indices positions, Bytes canaries) {
    for (std::uint32_t& position : positions) {
        position += rows_;
    }
    rows_ += points.rows;
    parts_.push_back(std::move(points));
    for (std::size_t left = canaries.size() / point_bytes_; left > 0; --left) {
        known_rows_.push_back(rows_ - left);
    }
    known_points_.insert(known_points_.end(), canaries.begin(), canaries.end());
    return {std::move(positions)};
}

PointTable::Entries PointTable::decode(const ByteRows& points, std::uint32_t format,
                                       Subgroup subgroup) {
    if (subgroup == Subgroup::check && subgroup_sums_.pay_for(group_, points.size())) {
        return decode_and_sum(points, format);
    }
    const Bytes canaries = canary_points(work_, group_);
    Decoding decoded = start_decoding(work_, group_, points, format, subgroup, canaries);
    return {append(std::move(decoded.values), all_rows(points.size()), canaries).rows,
            std::move(decoded.statuses)};
}

PointTable::Entries PointTable::decode_and_sum(const ByteRows& points, std::uint32_t format) {
    const auto count = static_cast<std::uint32_t>(points.size());
    const Encoded canaries = subgroup_canaries(work_, group_);
    subgroup_sums_.prepare(count);
    Decoding decoded = start_decoding(work_, group_, points, format, Subgroup::trust, canaries);
    SubgroupSums::Test test = subgroup_sums_.start(group_, decoded.values, count);
    summed_columns_.push_back({rows_, count, std::move(test.bit_sums)});

    const auto await = [this, first = rows_, size = decoded.values.rows,
                        await_decoding = std::move(decoded.statuses),
                        passes = std::move(test.passes)] {
        std::vector<Status> statuses = await_decoding();
        if (passes()) {
            return statuses;
        }
        Indices rows(size); // with the canaries
        std::iota(rows.begin(), rows.end(), first);
        const Indices non_members = find_non_members(work_, group_, gather(work_, all(), rows));
        if (non_members.empty()) {
            work_.report_fault("a sum of points lay outside their subgroup, but none of them did");
        }
        for (const std::uint32_t i :
             non_members) { // a row of the wrong length may decode to one too
            statuses[i] = statuses[i] == Status::valid ? Status::not_in_subgroup : statuses[i];
        }
        return statuses;
    };
    return {append(std::move(decoded.values), all_rows(count), canaries).rows, await};
}

PointTable::Entries PointTable::decode_once(const ByteRows& points, std::uint32_t format) {
    Classes classes = classes_of(points);
    Entries once = decode(points.select(classes.first_rows), format);
    Indices rows = picked(once.rows, classes.of_row);
    return {std::move(rows),
            [await = std::move(once.statuses), of_row = std::move(classes.of_row)] {
                return picked(await(), of_row);
            }};
}

PointTable::Entries PointTable::constants(Bytes points) {
    return append(constant_points(work_, group_, points), all_rows(points.size() / point_bytes_),
                  work_.device().is_gpu ? points : Bytes{});
}

PointTable::Entries PointTable::hash(DistinctMessages texts, Bytes tag, Hasher hasher) {
    const bool defers = group_ == Group::g2 && work_.curve().map == Map::sswu &&
                        texts.messages.size() >= least_twisted_pairs * work_.device().lanes;
    const Cofactor cofactor = group_ == Group::g1 || defers ? Cofactor::keep : Cofactor::clear;
    has_cofactors_ |= cofactor == Cofactor::keep;
    Messages known;
    if (work_.device().is_gpu) {
        for (Messages* list : {&texts.messages, &known}) {
            list->append({}, work_.curve().order); // any bytes but zeros would do
        }
    }
    Array hashes = hash_to_group(work_, group_, texts.messages, tag, cofactor, hasher);
    const auto hash_known = [&](Workspace& cpu, const Array&) {
        return hash_to_group(cpu, group_, known, tag, cofactor, hasher);
    };
    Entries entries =
        append(std::move(hashes), std::move(texts.of_row),
               known.size() > 0 ? on_the_cpu(work_.curve(), group_, hash_known) : Encoded{});
    for (std::uint32_t& row : entries.rows) {
        row |= defers ? deferred : 0;
    }
    entries.statuses = [statuses = std::move(texts.statuses)] { return statuses; };
    return entries;
}

PointTable::Entries PointTable::load(const StoredPoints& stored, const Indices& indices) {
    Classes classes = classes_of(indices);
    Indices rows = picked(indices, classes.first_rows);
    for (std::uint32_t& row : rows) { // the status of no_point keeps anyone from using its row
        row = row < stored.size() ? row + StoredPoints::first_row : 0;
    }
    if (work_.device().is_gpu) {
        rows.insert(rows.end(), canary_rows.begin(), canary_rows.end());
    }
    std::vector<Status> statuses(indices.size());
    std::ranges::transform(indices, statuses.begin(), [&](std::uint32_t index) {
        return index < stored.size() ? Status::valid : Status::unknown_key;
    });
    return {append(gather(work_, stored.on(work_), rows), std::move(classes.of_row),
                   canary_points(work_, group_))
                .rows,
            [statuses] { return statuses; }};
}

PointTable::Entries PointTable::sums(Indices members, Indices sizes) {
    require_in_table(members);
    return sums_in(all(), std::move(members), std::move(sizes));
}

PointTable::Entries PointTable::sums(const StoredPoints& stored, Indices indices, Indices sizes) {
    return sums_in(stored.on(work_), rows_in(stored, std::move(indices)), std::move(sizes));
}

/// On a GPU, `points` starts with the two canary points.
PointTable::Entries PointTable::sums_in(const Array& points, Indices members, Indices sizes) {
    const std::size_t lists = sizes.size();
    Encoded canary;
    if (work_.device().is_gpu) {
        // If any list's partial sums must be added up in their turn, so must the canary's.
        const bool is_long = std::ranges::any_of(sizes, [](auto n) { return n > SEGMENT_LIMIT; });
        Indices list(is_long ? SEGMENT_LIMIT + 1 : 2, canary_rows[0]);
        list.back() = canary_rows[1];
        members.insert(members.end(), list.begin(), list.end());
        sizes.push_back(list.size());
        canary = on_the_cpu(work_.curve(), group_, [&](Workspace& cpu, const Array& canaries) {
            return normalize(cpu, group_, sum_lists(cpu, group_, canaries, list, {sizes.back()}));
        });
    }
    Array totals = normalize(work_, group_, sum_lists(work_, group_, points, members, sizes));

    // The bytes tell which sums are infinity, and which are equal.
    const Encoded bytes = encode_points(work_, group_, totals, affine_format);
    require_known_answer(work_, bytes, canary);
    const ByteRows spelled(Bytes(bytes).first(lists * point_bytes_), point_bytes_);
    const Classes classes = classes_of(spelled);
    Entries entries = append(std::move(totals), picked(classes.first_rows, classes.of_row), canary);
    std::vector<Status> statuses(lists);
    for (std::size_t list = 0; list < lists; ++list) {
        const bool is_zeros = std::ranges::all_of(spelled.bytes(list), std::logical_not());
        statuses[list] = is_zeros ? Status::infinity : Status::valid;
    }
    entries.statuses = [statuses] { return statuses; };
    return entries;
}

const Array& PointTable::all() {
    if (parts_.empty()) {
        parts_.push_back(work_.allocate_array(0, 2 * degree(group_)));
    } else if (parts_.size() > 1) {
        Array whole = concatenate(work_, parts_);
        parts_.clear();
        parts_.push_back(std::move(whole));
    }
    return parts_.front();
}

void PointTable::confirm() {
    if (!known_rows_.empty()) {
        const Array found = gather(work_, all(), known_rows_);
        require_known_answer(work_, encode_points(work_, group_, found, affine_format),
                             known_points_);
    }
}

} // namespace pairwarp
