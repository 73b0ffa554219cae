#include "operations/point_jobs.hpp"

#include "batch/verdict.hpp"
#include "scheduling/results.hpp"
#include "stages/cpu_oracle.hpp"
#include "stages/hashing.hpp"
#include "stages/points.hpp"

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_point = 32;

/// Makes an affine point and a status for each of the rows [begin, end). With `canaries` set, it
/// makes some more points of its own choice.
using MakePoints =
    std::function<Decoded(Workspace&, std::size_t begin, std::size_t end, bool canaries)>;

EncodedPoints run_job(const Scheduler& scheduler, const PointKind& kind, std::size_t rows,
                      const MakePoints& make, Weigh weigh, const Progress& progress) {
    Result result = undecided_result(rows);
    GrowingMatrix encoded(rows, kind.curve.point_bytes(kind.group, kind.written));
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        const Decoded made = make(work, begin, end, work.device().is_gpu);
        const Encoded canaries =
            encode_points(work, kind.group, made.values, kind.written, encoded.rows(begin, end));
        if (work.device().is_gpu) {
            CpuOracle oracle(kind.curve);
            Workspace& cpu = oracle.workspace();
            require_known_answer(
                work, canaries,
                encode_points(cpu, kind.group, make(cpu, 0, 0, true).values, kind.written));
        }
        std::ranges::copy(made.statuses, &result.status[begin]);
    };
    result.device = scheduler.run(
        {kind.curve, rows, elements_per_point, run, std::move(weigh), false}, progress);
    return {std::move(result), std::move(encoded).finish()};
}

Decoded decode(Workspace& work, const PointKind& kind, const ByteRows& rows, bool canaries) {
    return decode_points(work, kind.group, rows, kind.read, Subgroup::check,
                         canaries ? kind.curve.canaries[degree(kind.group) - 1] : Bytes{});
}

} // namespace

EncodedPoints check_points(const Scheduler& scheduler, const PointKind& kind, const Column& points,
                           const Progress& progress) {
    const auto make = [&](Workspace& work, std::size_t begin, std::size_t end, bool canaries) {
        return decode(work, kind, {points, begin, end}, canaries);
    };
    return run_job(scheduler, kind, points.size(), make, {}, progress);
}

EncodedPoints check_points_here(const PointKind& kind, const ByteRows& points) {
    CpuOracle oracle(kind.curve);
    Decoded decoded = decode(oracle.workspace(), kind, points, false);
    EncodedPoints checked{undecided_result(points.size()),
                          {points.size(), kind.curve.point_bytes(kind.group, kind.written)}};
    encode_points(oracle.workspace(), kind.group, decoded.values, kind.written,
                  checked.encoded.bytes);
    checked.rows.status = std::move(decoded.statuses);
    return checked;
}

EncodedPoints multiply_points(const Scheduler& scheduler, const PointKind& kind,
                              const Column& scalars, const std::optional<Column>& points,
                              const Progress& progress) {
    const Encoded scalar = joined(Encoded(1), canary_scalar(kind.curve));
    const Encoded two_scalars = joined(scalar, scalar);
    const auto make = [&](Workspace& work, std::size_t begin, std::size_t end, bool canaries) {
        Decoded bases =
            points ? decode(work, kind, {*points, begin, end}, canaries)
                   : Decoded{generator(work, kind.group), std::vector(end - begin, Status::valid)};
        std::ranges::transform(bases.statuses, bases.statuses.begin(), allow_infinity);
        return Decoded{multiply(work, kind.group, bases.values, {scalars, begin, end},
                                canaries ? two_scalars : Bytes{}),
                       std::move(bases.statuses)};
    };
    return run_job(scheduler, kind, scalars.size(), make, {}, progress);
}

EncodedPoints hash_messages(const Scheduler& scheduler, const PointKind& kind,
                            const Column& messages, Bytes tag, const Progress& progress) {
    const auto make = [&](Workspace& work, std::size_t begin, std::size_t end, bool canaries) {
        const ByteRows rows(messages, begin, end);
        Messages chunk(Column::repeated({}, rows.size()), rows);
        if (canaries) {
            chunk.append({}, kind.curve.order); // any bytes but zeros would do
        }
        return Decoded{hash_to_group(work, kind.group, chunk, tag), message_statuses(rows)};
    };
    const auto weigh = [&](std::size_t row) { return Weight{1, messages[row].size()}; };
    return run_job(scheduler, kind, messages.size(), make, weigh, progress);
}

} // namespace pairwarp
