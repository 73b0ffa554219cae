#include "pipelines/proof_rows.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

bool is_point(Status status) {
    return status == Status::valid || status == Status::infinity;
}

} // namespace

Status scalars_status(const Curve& curve, const std::optional<Bytes>& cell, std::size_t count) {
    const std::size_t width = curve.order.size();
    if (!cell) {
        return Status::bad_encoding;
    }
    if (cell->size() != count * width) {
        return Status::bad_length;
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (!std::ranges::lexicographical_compare(cell->subspan(i * width, width), curve.order)) {
            return Status::bad_encoding;
        }
    }
    return Status::valid;
}

std::vector<std::uint8_t> difference(Bytes minuend, Bytes subtrahend) {
    std::vector<std::uint8_t> bytes(minuend.begin(), minuend.end());
    int borrow = 0;
    for (std::size_t place = 1; place <= bytes.size(); ++place) {
        std::uint8_t& byte = bytes[bytes.size() - place];
        const int taken = place <= subtrahend.size() ? subtrahend[subtrahend.size() - place] : 0;
        const int rest = byte - taken - borrow;
        byte = static_cast<std::uint8_t>(rest);
        borrow = rest < 0 ? 1 : 0;
    }
    return bytes;
}

Decoded decode_with_known(Workspace& work, Group group, Cells cells, const Cells& known,
                          std::uint32_t format) {
    Decoded decoded =
        decode_points(work, group, joined(std::move(cells), known), format, Subgroup::check);
    if (!std::ranges::all_of(std::span(decoded.statuses).last(known.size()), is_point)) {
        work.report_fault("it refused a point that is known to be valid");
    }
    return decoded;
}

} // namespace pairwarp
