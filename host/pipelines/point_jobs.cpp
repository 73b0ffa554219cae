#include "pipelines/point_jobs.hpp"

#include "pipelines/hashing.hpp"
#include "pipelines/witness.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_point = 32;

/// Makes an affine point and a status for each of the rows [begin, end), and with `canary` set,
/// for one more row of its own choice, whose point is not infinity.
using MakePoints =
    std::function<Decoded(Workspace&, std::size_t begin, std::size_t end, bool canary)>;

Points run_job(const Scheduler& scheduler, const PointKind& kind, std::size_t rows,
               const MakePoints& make, std::function<Weight(std::size_t)> weigh,
               const Progress& progress) {
    const std::uint32_t format = kind.encoding.format;
    const std::size_t width = kind.curve.point_bytes(kind.group, format);
    Points points{blank_result(rows), {}};
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        const Decoded made = make(work, begin, end, work.device().is_gpu);
        const std::vector<std::uint8_t> bytes =
            encode_points(work, kind.group, made.values, format);
        if (work.device().is_gpu) {
            Witness witness(kind.curve);
            Workspace& cpu = witness.workspace();
            require_known_answer(
                work, bytes, encode_points(cpu, kind.group, make(cpu, 0, 0, true).values, format));
        }
        std::copy_n(made.statuses.data(), end - begin, &points.rows.status[begin]);
        std::copy_n(bytes.data(), (end - begin) * width, &points.encoded.bytes[begin * width]);
    };
    const Job job{kind.curve, rows, elements_per_point, run, std::move(weigh)};
    points.encoded = allocate_results(job, width, progress);
    points.rows.device = scheduler.run(job, progress);
    return points;
}

} // namespace

Points multiply_points(const Scheduler& scheduler, const PointKind& kind, const Column& scalars,
                       const std::optional<Column>& points, const Progress& progress) {
    const Group group = kind.group;
    const auto make = [&](Workspace& work, std::size_t begin, std::size_t end, bool canary) {
        const std::size_t width = kind.curve.order.size();
        std::vector<std::uint8_t> packed = pack(cells_of(scalars, begin, end), width);
        packed.resize(packed.size() + (canary ? width : 0), 0x5a);
        if (!points) {
            return Decoded{multiply(work, group, generator(work, group), packed),
                           std::vector(end - begin, Status::valid)};
        }

        Cells cells = cells_of(*points, begin, end);
        std::vector<std::uint8_t> canary_point;
        if (canary) {
            Witness witness(kind.curve);
            Workspace& cpu = witness.workspace();
            canary_point = encode_points(cpu, group, generator(cpu, group), kind.encoding.format);
            cells.emplace_back(canary_point);
        }
        Decoded decoded = kind.encoding.decode(work, group, cells, Subgroup::check);
        return Decoded{multiply(work, group, decoded.values, packed), std::move(decoded.statuses)};
    };
    return run_job(scheduler, kind, scalars.size(), make, {}, progress);
}

Points hash_messages(const Scheduler& scheduler, const PointKind& kind, const Column& messages,
                     Bytes tag, const Progress& progress) {
    const auto make = [&](Workspace& work, std::size_t begin, std::size_t end, bool canary) {
        Messages chunk;
        std::vector<Status> statuses;
        for (std::size_t row = begin; row < end; ++row) {
            statuses.push_back(message_status(cell_of(messages, row)));
            chunk.append({}, statuses.back() == Status::valid ? messages[row] : Bytes{});
        }
        if (canary) {
            chunk.append({}, kind.curve.order); // any bytes but zeros would do
        }
        return Decoded{hash_to_group(work, kind.group, chunk, tag), std::move(statuses)};
    };
    const auto weigh = [&](std::size_t row) { return Weight{1, messages[row].size()}; };
    return run_job(scheduler, kind, messages.size(), make, weigh, progress);
}

} // namespace pairwarp
