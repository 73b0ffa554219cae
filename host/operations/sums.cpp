#include "operations/sums.hpp"

#include "batch/point_table.hpp"
#include "batch/verdict.hpp"
#include "scheduling/results.hpp"
#include "stages/cpu_oracle.hpp"
#include "stages/msm/public.hpp"

namespace pairwarp {
namespace {

/// With its part in a test of the subgroup.
constexpr std::size_t elements_per_coordinate = 24;

/// Long groups cost less for each row, and take less memory, so their chunks may be longer.
std::size_t chunk_scale(Grouping groups) {
    constexpr std::size_t most = 32;
    const std::size_t rows = groups.start(groups.size());
    return std::clamp<std::size_t>(rows / std::max<std::size_t>(groups.size(), 1) / most, 1, most);
}

Job job_for(const PointKind& kind, const Addends& addends, Grouping groups) {
    const std::size_t elements =
        elements_per_coordinate * degree(kind.group) +
        (addends.scalars ? elements_per_public_addend(kind.curve, kind.group) : 0);
    return {kind.curve, groups.size(), elements, {}, groups.weigh(), true, chunk_scale(groups)};
}

/// The table's points that are sums, and then on a GPU its two canaries.
Array gather_sums(Workspace& work, PointTable& table, Indices rows) {
    if (work.device().is_gpu) {
        rows.insert(rows.end(), canary_rows.begin(), canary_rows.end());
    }
    return gather(work, table.all(), rows);
}

/// The affine sums of the groups whose rows start at `first`, and then canary_points(). Fills in
/// those rows' statuses.
Array sum_chunk(Workspace& work, PointTable& table, const PointKind& kind, const Addends& addends,
                std::size_t first, const Indices& sizes, std::span<Status> statuses) {
    if (addends.stored != nullptr) {
        const std::span indices = addends.indices.subspan(first, statuses.size());
        std::ranges::fill(statuses, Status::valid);
        return gather_sums(
            work, table, table.sums(*addends.stored, {indices.begin(), indices.end()}, sizes).rows);
    }
    PointTable::Entries points =
        table.decode({addends.points, first, first + statuses.size()}, kind.read, addends.subgroup);
    std::ranges::copy(points.statuses(), statuses.begin());
    if (!addends.scalars) {
        return gather_sums(work, table, table.sums(std::move(points.rows), sizes).rows);
    }
    MsmLists lists{std::vector<MsmLists::Addend>(statuses.size()), sizes};
    PublicScalars scalars(statuses.size());
    for (std::uint32_t i = 0; i < statuses.size(); ++i) {
        lists.addends[i] = {points.rows[i], i};
        scalars[i] = (*addends.scalars)[first + i];
    }
    const std::array parts{msm(work, kind.group, table.all(), lists, std::move(scalars)),
                           gather_sums(work, table, {})};
    return concatenate(work, parts);
}

Reduced run_pass(const Pool& pool, const PointKind& kind, const Addends& addends,
                 const Pass& pass) {
    const Grouping groups = pass.groups;
    Result rows = undecided_result(groups.start(groups.size()));
    GrowingMatrix encoded(groups.size(), kind.curve.point_bytes(kind.group, kind.written));
    Job job = job_for(kind, addends, groups);
    job.run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        Randomizers secrets(0, draw_secret<randomizer_seed>(), addends.security_bits);
        SubgroupSums subgroup_sums(work, secrets);
        PointTable table(work, kind.group, subgroup_sums);
        const std::size_t first = groups.start(begin);
        const Array sums =
            sum_chunk(work, table, kind, addends, first, groups.sizes(begin, end),
                      std::span(rows.status).subspan(first, groups.start(end) - first));
        table.confirm();

        const Bytes known = canary_points(work, kind.group);
        const Encoded found =
            encode_points(work, kind.group, sums, kind.written, encoded.rows(begin, end));
        require_known_answer(work, found, to_format(kind.curve, kind.group, known, kind.written));
    };
    rows.device = pool.run(job, pass.progress);
    return {std::move(rows), std::move(encoded).finish()};
}

} // namespace

Reduced sum_groups(const Scheduler& scheduler, const PointKind& kind, const Addends& addends,
                   Grouping groups, const Progress& progress) {
    const std::size_t rows = groups.start(groups.size());
    Reduced sums;
    const auto sum_on = [&](const Pool& pool) {
        const auto run = [&](const Pass& pass) {
            PointKind own = kind;
            own.written = pass.is_last ? kind.written : affine_format;
            if (pass.partial == nullptr) {
                return run_pass(pool, own, addends, pass);
            }
            own.read = affine_format;
            Reduced later = run_pass(pool, own, {pass.partial->column(), Subgroup::trust}, pass);
            std::ranges::transform(later.rows.status, later.rows.status.begin(), allow_infinity);
            return later;
        };
        sums = reduce_groups(groups, pool.chunk_rows(job_for(kind, addends, groups), rows), false,
                             run, progress);
    };
    scheduler.with_pool(rows, sum_on,
                        addends.stored != nullptr ? ResidentData::some : ResidentData::none);
    return sums;
}

} // namespace pairwarp
