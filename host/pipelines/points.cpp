#include "pipelines/points.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

std::string kernel_name(Group group, std::string_view name) {
    return (group == Group::g1 ? "g1_" : "g2_") + std::string(name);
}

void copy_rows(Workspace& work, const Array& to, std::size_t first, std::uint32_t step,
               Selection from) {
    work.launch("gather", from.rows.size(), to, static_cast<std::uint32_t>(first), step, from.array,
                work.upload(from.rows), to.elements);
}

} // namespace

Cells cells_of(const Column& column, std::size_t begin, std::size_t end) {
    Cells cells;
    cells.reserve(end - begin);
    for (std::size_t row = begin; row < end; ++row) {
        cells.push_back(cell_of(column, row));
    }
    return cells;
}

std::vector<std::uint8_t> pack(const Cells& cells, std::size_t width) {
    std::vector<std::uint8_t> bytes(cells.size() * width);
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (const auto& cell = cells[row]; cell && cell->size() == width) {
            std::ranges::copy(*cell, &bytes[row * width]);
        }
    }
    return bytes;
}

void mark_misfits(std::vector<Status>& statuses, const Cells& cells, std::size_t width) {
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (const auto& cell = cells[row]; !cell) {
            statuses[row] = Status::bad_encoding;
        } else if (cell->size() != width) {
            statuses[row] = Status::bad_length;
        }
    }
}

Decoded decode_points(Workspace& work, Group group, const Cells& cells, std::uint32_t format,
                      Subgroup subgroup) {
    const std::size_t width = work.curve().point_bytes(group, format);
    Array points = work.allocate_array(cells.size(), 2 * degree(group));
    const Buffer codes = work.allocate(cells.size());
    work.launch(kernel_name(group, "decode_rows"), cells.size(), points, codes,
                work.upload(pack(cells, width)), format, subgroup == Subgroup::trust ? 1U : 0U);
    std::vector<Status> statuses = work.download_statuses(codes, cells.size());
    mark_misfits(statuses, cells, width);
    return {std::move(points), std::move(statuses)};
}

Decoded decode_points(Workspace& work, Group group, const Cells& cells, std::uint32_t format,
                      std::uint32_t other_format, Subgroup subgroup) {
    const std::size_t other_width = work.curve().point_bytes(group, other_format);
    const auto is_other = [other_width](const std::optional<Bytes>& cell) {
        return cell && cell->size() == other_width;
    };
    const auto others = static_cast<std::size_t>(std::ranges::count_if(cells, is_other));
    if (others == 0 || others == cells.size() || format == other_format) {
        return decode_points(work, group, cells, others == 0 ? format : other_format, subgroup);
    }

    std::array<Cells, 2> parts;
    Indices places; // of each row, among the first part's rows and then the second's
    for (const auto& cell : cells) {
        const bool second = is_other(cell);
        places.push_back(second ? cells.size() - others + parts[1].size() : parts[0].size());
        parts[second ? 1 : 0].push_back(cell);
    }
    Decoded first = decode_points(work, group, parts[0], format, subgroup);
    const Decoded second = decode_points(work, group, parts[1], other_format, subgroup);
    first.statuses.insert(first.statuses.end(), second.statuses.begin(), second.statuses.end());

    Decoded decoded{gather(work, concatenate(work, first.values, second.values), places), {}};
    for (const std::uint32_t place : places) {
        decoded.statuses.push_back(first.statuses[place]);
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

void encode_points(Workspace& work, Group group, const Array& points, std::uint32_t format,
                   std::span<std::uint8_t> bytes) {
    const Buffer encoded = work.allocate(points.rows * work.curve().point_bytes(group, format));
    work.launch(kernel_name(group, "encode_rows"), points.rows, encoded, points, format);
    work.download(bytes, encoded);
}

Array normalize(Workspace& work, Group group, const Array& points) {
    const Segments segments = Segments::spread(points.rows, work.device().lanes);
    Array affine = work.allocate_array(points.rows, 2 * degree(group));
    work.launch(kernel_name(group, "normalize"), segments.size(), affine, points,
                work.upload(segments.offsets()));
    return affine;
}

Array sum(Workspace& work, Group group, const Array& points, const Segments& segments) {
    Array sums = work.allocate_array(segments.size(), 3 * degree(group));
    work.launch(kernel_name(group, "sum"), sums.rows, sums, points,
                work.upload(segments.offsets()));
    return sums;
}

Array multiply(Workspace& work, Group group, const Array& points, Bytes scalars) {
    const Array multiples =
        work.allocate_array(scalars.size() / work.curve().order.size(), 3 * degree(group));
    work.launch(kernel_name(group, "multiply"), multiples.rows, multiples, points,
                points.rows == 1 ? 0U : 1U, work.upload(scalars));
    return normalize(work, group, multiples);
}

Array blinded_sum(Workspace& work, Group group, const Array& points, const Segments& segments,
                  const blinding_seed& seed, std::uint32_t security_bits) {
    Array sums = work.allocate_array(segments.size(), 3 * degree(group));
    work.launch(kernel_name(group, "blinded_sum"), sums.rows, sums, points,
                work.upload(segments.offsets()), seed, security_bits);
    return sums;
}

Array gather(Workspace& work, const Array& array, const Indices& rows) {
    Array chosen = work.allocate_array(rows.size(), array.elements);
    copy_rows(work, chosen, 0, 1, {array, rows});
    return chosen;
}

Array interleave(Workspace& work, Selection even, Selection odd) {
    Array both = work.allocate_array(even.rows.size() + odd.rows.size(), even.array.elements);
    copy_rows(work, both, 0, 2, even);
    copy_rows(work, both, 1, 2, odd);
    return both;
}

Array concatenate(Workspace& work, const Array& first, const Array& second) {
    Array both = work.allocate_array(first.rows + second.rows, first.elements);
    copy_rows(work, both, 0, 1, {first, all_rows(first.rows)});
    copy_rows(work, both, first.rows, 1, {second, all_rows(second.rows)});
    return both;
}

} // namespace pairwarp
