#include "stages/formats.hpp"

namespace pairwarp {
namespace {

/// Negates each big-endian element of Fp.
Encoded negate_elements(const Curve& curve, Bytes elements) {
    Encoded negated(elements.size());
    for (std::size_t at = 0; at < elements.size(); at += curve.field_bytes) {
        if (std::ranges::all_of(elements.subspan(at, curve.field_bytes), std::logical_not())) {
            continue;
        }
        int borrow = 0;
        for (std::size_t i = curve.field_bytes; i-- > 0;) {
            const int rest = curve.modulus[i] - elements[at + i] - borrow;
            negated[at + i] = static_cast<std::uint8_t>(rest);
            borrow = rest < 0 ? 1 : 0;
        }
    }
    return negated;
}

} // namespace

Encoded to_format(const Curve& curve, Group group, Bytes points, std::uint32_t format) {
    const std::size_t elements = 2 * degree(group);
    const std::size_t width = curve.point_bytes(Group::g1, format & FORMAT_PADDED) / 2;
    const bool is_swapped = group == Group::g2 && (format & FORMAT_HIGH_FIRST) != 0;
    Encoded all;
    for (; !points.empty(); points = points.subspan(elements * curve.field_bytes)) {
        Encoded point(elements * width);
        for (std::size_t i = 0; i < elements; ++i) {
            const std::size_t from = (is_swapped ? i ^ 1 : i) * curve.field_bytes;
            std::ranges::copy(points.subspan(from, curve.field_bytes),
                              &point[(i + 1) * width - curve.field_bytes]);
        }
        std::ranges::copy((format & FORMAT_COMPRESSED) != 0 ? compress(curve, group, point) : point,
                          std::back_inserter(all));
    }
    return all;
}

Encoded compress(const Curve& curve, Group group, Bytes point) {
    const Bytes x = point.first(curve.point_bytes(group, compressed_format));
    Encoded compressed(x.begin(), x.end());
    if (const Bytes y = point.subspan(x.size()); !y.empty()) {
        const bool is_larger = std::ranges::lexicographical_compare(negate_elements(curve, y), y);
        compressed[0] |= FLAG_COMPRESSED | (is_larger ? FLAG_LARGER_Y : 0);
    }
    return compressed;
}

Encoded negate(const Curve& curve, Bytes point) {
    const std::size_t half = point.size() / 2;
    return joined(point.first(half), negate_elements(curve, point.last(half)));
}

Status scalars_status(const Curve& curve, const std::optional<Bytes>& row, std::size_t count) {
    const std::size_t width = curve.order.size();
    if (const Status status = width_status(row, count * width); status != Status::valid) {
        return status;
    }
    for (Bytes rest = row.value_or(Bytes{}); !rest.empty(); rest = rest.subspan(width)) {
        if (!std::ranges::lexicographical_compare(rest.first(width), curve.order)) {
            return Status::bad_encoding;
        }
    }
    return Status::valid;
}

} // namespace pairwarp
