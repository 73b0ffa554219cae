#include "batch/stored_points.hpp"

#include "stages/cpu_oracle.hpp"
#include "stages/points.hpp"

#include <numeric>

namespace pairwarp {
namespace {

/// The points that go to a device at a time.
constexpr std::size_t slice_rows = std::size_t{1} << 15;

Matrix canary_block(const Curve& curve, Group group) {
    Matrix block(StoredPoints::first_row, curve.point_bytes(group, affine_format));
    block.bytes = curve.canaries[degree(group) - 1];
    return block;
}

} // namespace

/// The memory outlives every call, so it has a queue of its own, which runs nothing.
struct StoredPoints::Resident {
    Resident(const Workspace& work, std::size_t rows, std::uint32_t elements)
        : owner(work.new_queue()),
          points{{owner->arena(), rows * elements * work.curve().stored_bytes}, rows, elements} {}

    std::unique_ptr<Queue> owner;
    Array points;
};

StoredPoints::StoredPoints(const Curve& curve, Group group)
    : group_(group), blocks_{std::make_shared<Matrix>(canary_block(curve, group))} {}

StoredPoints::StoredPoints(const StoredPoints& earlier, Matrix more)
    : group_(earlier.group_), blocks_(earlier.blocks_), rows_(earlier.rows_ + more.rows) {
    blocks_.push_back(std::make_shared<Matrix>(std::move(more)));
    const ProcessLock lock;
    residents_ = earlier.residents_;
}

const Array& StoredPoints::on(Workspace& work) const {
    const std::scoped_lock filling(filling_.get());
    const std::shared_ptr<const Resident> earlier = [&] {
        const ProcessLock lock;
        return residents_[work.device().id];
    }();
    if (earlier && earlier->points.rows == rows_) {
        return earlier->points;
    }
    const auto fresh = std::make_shared<Resident>(work, rows_, 2 * degree(group_));
    const std::unique_ptr<Queue> queue = work.new_queue(); // outside the call's max_memory
    Workspace own = work.on(*queue);
    if (earlier) {
        own.copy(fresh->points, 0, earlier->points);
    }
    fill(own, fresh->points, earlier ? earlier->points.rows : 0);
    const ProcessLock lock;
    residents_[work.device().id] = fresh;
    return fresh->points;
}

/// Decodes all but the first `kept` points. Every later call trusts them, so a GPU's are all read
/// back, which also waits for its queue.
void StoredPoints::fill(Workspace& work, const Array& points, std::size_t kept) const {
    std::size_t first = 0;
    for (const std::shared_ptr<const Matrix>& block : blocks_) {
        for (Bytes rest = block->bytes; !rest.empty();) {
            Indices rows(std::min(rest.size() / block->width, slice_rows));
            std::iota(rows.begin(), rows.end(), first);
            const Bytes slice = rest.first(rows.size() * block->width);
            if (first >= kept) {
                work.copy(points, first, constant_points(work, group_, slice));
            }
            if (work.device().is_gpu) {
                const Array found = gather(work, points, rows);
                require_known_answer(work, encode_points(work, group_, found, affine_format),
                                     slice);
            }
            first += rows.size();
            rest = rest.subspan(slice.size());
        }
    }
}

} // namespace pairwarp
