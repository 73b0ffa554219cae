#include "pipelines/points.hpp"

#include <algorithm>
#include <tuple>

namespace pairwarp {
namespace {

Array sum_segments(Workspace& work, Group group, const Array& points, const Indices& indices,
                   const Segments& segments) {
    Array sums = work.allocate_array(segments.size(), 3 * degree(group));
    work.launch(kernel_name(group, "sum"), sums.rows, sums, points,
                static_cast<std::uint32_t>(points.elements / degree(group)), work.upload(indices),
                work.upload(segments.offsets()), work.upload(segments.order()));
    return sums;
}

/// The curve's outsider, or its negation, in a format. Empty if there is none.
Encoded outsider(const Curve& curve, Group group, std::uint32_t format) {
    const Bytes affine = curve.outsiders[degree(group) - 1];
    if (affine.empty()) {
        return {};
    }
    Encoded bytes(curve.point_bytes(group, format));
    const std::size_t width = curve.point_bytes(Group::g1, format & FORMAT_PADDED) / 2;
    const bool is_swapped = group == Group::g2 && (format & FORMAT_HIGH_FIRST) != 0;
    for (std::size_t i = 0; i < bytes.size() / width; ++i) {
        const std::size_t from = (is_swapped ? i ^ 1 : i) * curve.field_bytes;
        std::ranges::copy(affine.subspan(from, curve.field_bytes),
                          &bytes[(i + 1) * width - curve.field_bytes]);
    }
    bytes[0] |= (format & FORMAT_COMPRESSED) != 0 ? FLAG_COMPRESSED : 0;
    return bytes;
}

/// A GPU that checks subgroups is also given a point that must fail the check.
Decoded decode_packed(Workspace& work, Group group, Encoded bytes, std::uint32_t format,
                      Subgroup subgroup) {
    const std::size_t width = work.curve().point_bytes(group, format);
    const std::size_t given = bytes.size() / width;
    if (work.device().is_gpu && subgroup == Subgroup::check && given > 0) {
        bytes = joined(std::move(bytes), outsider(work.curve(), group, format));
    }
    const std::size_t rows = bytes.size() / width;
    Array points = work.allocate_array(rows, 2 * degree(group));
    const Buffer codes = work.allocate(rows);
    work.launch(kernel_name(group, "decode_rows"), rows, points, codes, work.upload(bytes), format,
                subgroup == Subgroup::trust ? 1U : 0U);
    std::vector<Status> statuses = work.download_statuses(codes, rows);
    if (rows > given && statuses.back() != Status::not_in_subgroup) {
        work.report_fault("it misjudged a point that is known to lie outside its subgroup");
    }
    points.rows = given;
    statuses.resize(given);
    return {std::move(points), std::move(statuses)};
}

} // namespace

Decoded decode_points(Workspace& work, Group group, const Cells& cells, std::uint32_t format,
                      Subgroup subgroup) {
    const std::size_t width = work.curve().point_bytes(group, format);
    Decoded decoded = decode_packed(work, group, pack(cells, width), format, subgroup);
    mark_misfits(decoded.statuses, cells, width);
    return decoded;
}

// One launch takes both widths, so that a canary among the cells vouches for all of them.
Decoded decode_either_width(Workspace& work, Group group, const Cells& cells, Subgroup subgroup) {
    const std::size_t width = work.curve().point_bytes(group, uncompressed_format);
    std::vector<std::uint8_t> bytes(cells.size() * width);
    std::vector<Status> faults(cells.size(), Status::valid);
    for (std::size_t row = 0; row < cells.size(); ++row) {
        const Bytes cell = cells[row].value_or(Bytes{});
        if (cell.size() != width && cell.size() != width / 2) {
            faults[row] = cells[row] ? Status::bad_length : Status::bad_encoding;
        } else if (((cell[0] & FLAG_COMPRESSED) != 0) != (cell.size() == width / 2)) {
            faults[row] = Status::bad_encoding;
        } else {
            std::ranges::copy(cell, &bytes[row * width]);
        }
    }
    Decoded decoded =
        decode_packed(work, group, std::move(bytes), uncompressed_format | FORMAT_EITHER, subgroup);
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (faults[row] != Status::valid) {
            decoded.statuses[row] = faults[row];
        }
    }
    return decoded;
}

Array constant_point(Workspace& work, Group group, Bytes encoded) {
    Decoded decoded = decode_points(work, group, {encoded}, affine_format, Subgroup::trust);
    if (decoded.statuses[0] != Status::valid) {
        work.report_fault("it refused the generator");
    }
    return std::move(decoded.values);
}

std::vector<std::uint8_t> encode_points(Workspace& work, Group group, const Array& points,
                                        std::uint32_t format) {
    std::vector<std::uint8_t> bytes(points.rows * work.curve().point_bytes(group, format));
    const Buffer encoded = work.allocate(bytes.size());
    const Buffer codes = work.allocate(points.rows);
    work.launch(kernel_name(group, "encode_rows"), points.rows, encoded, codes, points, format);
    std::ignore = work.download_statuses(codes, points.rows); // which throws if any is unwritten
    work.download(bytes, encoded);
    return bytes;
}

Array normalize(Workspace& work, Group group, const Array& points) {
    const Segments segments = Segments::spread(points.rows, work.device().lanes);
    Array affine = work.allocate_array(points.rows, 2 * degree(group));
    work.launch(kernel_name(group, "normalize"), segments.size(), affine, points,
                work.upload(segments.offsets()));
    return affine;
}

Array sum_lists(Workspace& work, Group group, const Array& points, const Indices& indices,
                const Indices& sizes) {
    Reduction round(sizes, SEGMENT_LIMIT);
    return group_sums(work, group, sum_segments(work, group, points, indices, round.segments),
                      std::move(round.remaining));
}

Array group_sums(Workspace& work, Group group, Array points, Indices sizes) {
    while (std::ranges::any_of(sizes, [](std::uint32_t size) { return size != 1; })) {
        Reduction round(sizes, SEGMENT_LIMIT);
        points = sum_segments(work, group, points, all_rows(points.rows), round.segments);
        sizes = std::move(round.remaining);
    }
    return points;
}

Array multiply(Workspace& work, Group group, const Array& points, Bytes scalars) {
    const Array multiples =
        work.allocate_array(scalars.size() / work.curve().order.size(), 3 * degree(group));
    work.launch(kernel_name(group, "multiply"), multiples.rows, multiples, points,
                points.rows == 1 ? 0U : 1U, work.upload(scalars));
    return normalize(work, group, multiples);
}

} // namespace pairwarp
