#include "pipelines/point_jobs.hpp"

#include "pipelines/hashing.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_point = 32;

/// Makes the affine points for rows [begin, end), and writes those rows' statuses.
using MakePoints =
    std::function<Array(Workspace&, std::size_t begin, std::size_t end, Status* statuses)>;

Points run_job(const Scheduler& scheduler, const PointKind& kind, std::size_t rows,
               const MakePoints& make, std::function<Weight(std::size_t)> weigh,
               const Progress& progress) {
    const std::size_t width = kind.curve.point_bytes(kind.group, kind.encoding.format);
    Points points{{std::vector<Status>(rows), std::vector<Argument>(rows), ""}, {rows, width}};
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        encode_points(
            work, kind.group, make(work, begin, end, &points.rows.status[begin]),
            kind.encoding.format,
            std::span(points.encoded.bytes).subspan(begin * width, (end - begin) * width));
    };
    points.rows.device =
        scheduler.run({kind.curve, rows, elements_per_point, run, std::move(weigh)}, progress);
    return points;
}

} // namespace

Points multiply_points(const Scheduler& scheduler, const PointKind& kind, const Column& scalars,
                       const std::optional<Column>& points, const Progress& progress) {
    const auto make = [&](Workspace& work, std::size_t begin, std::size_t end, Status* statuses) {
        const auto packed = pack(cells_of(scalars, begin, end), kind.curve.order.size());
        if (!points) {
            std::fill_n(statuses, end - begin, Status::valid);
            const Bytes generator = kind.curve.generators[degree(kind.group) - 1];
            return multiply(work, kind.group, constant_point(work, kind.group, generator), packed);
        }
        const Decoded decoded =
            kind.encoding.decode(work, kind.group, cells_of(*points, begin, end), Subgroup::check);
        std::ranges::copy(decoded.statuses, statuses);
        return multiply(work, kind.group, decoded.values, packed);
    };
    return run_job(scheduler, kind, scalars.size(), make, {}, progress);
}

Points hash_messages(const Scheduler& scheduler, const PointKind& kind, const Column& messages,
                     Bytes tag, const Progress& progress) {
    const auto make = [&](Workspace& work, std::size_t begin, std::size_t end, Status* statuses) {
        Messages chunk;
        for (std::size_t row = begin; row < end; ++row) {
            const Status status = message_status(cell_of(messages, row));
            statuses[row - begin] = status;
            chunk.append({}, status == Status::valid ? messages[row] : Bytes{});
        }
        return hash_to_group(work, kind.group, chunk, tag);
    };
    const auto weigh = [&](std::size_t row) { return Weight{1, messages[row].size()}; };
    return run_job(scheduler, kind, messages.size(), make, weigh, progress);
}

} // namespace pairwarp
