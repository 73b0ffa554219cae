#include "stages/encoding.hpp"

#include <stdexcept>
#include <tuple>

namespace pairwarp {
namespace {

/// What is wrong with a row before any kernel sees it.
Status form_status(const std::optional<Bytes>& row, std::size_t width, std::uint32_t format) {
    if (!row || format != either_format) {
        return width_status(row, width);
    }
    const bool is_short = row->size() == width / 2;
    if (!is_short && row->size() != width) {
        return Status::bad_length;
    }
    const bool is_compressed = (row->front() & FLAG_COMPRESSED) != 0;
    return is_compressed == is_short ? Status::valid : Status::bad_encoding;
}

bool has_compressed(const ByteRows& rows, std::size_t width, std::uint32_t format) {
    bool found = format == compressed_format;
    for (std::size_t i = 0; !found && format == either_format && i < rows.size(); ++i) {
        found = rows.bytes(i).size() == width / 2;
    }
    return found;
}

/// Leaves one status for each row, from those that a kernel gave the rows and `known` more.
void settle(const Workspace& work, std::vector<Status>& statuses, const ByteRows& rows,
            std::size_t known, std::size_t width, std::uint32_t format) {
    for (const Status status : std::span(statuses).subspan(rows.size(), known)) {
        if (status != Status::valid) {
            work.report_fault("it refused a point that is known to be valid");
        }
    }
    statuses.resize(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const Status form = form_status(rows[i], width, format); form != Status::valid) {
            statuses[i] = form;
        }
    }
}

/// In either_format a kernel has a way for each width, so a known point takes the longer way.
Encoded spell_known(const Curve& curve, Group group, Bytes points, std::uint32_t format) {
    Encoded spelled = to_format(curve, group, points, format);
    if (format == either_format && !points.empty()) {
        const std::span first = std::span(spelled).first(curve.point_bytes(group, format));
        const Encoded compressed = compress(curve, group, first);
        std::fill(std::ranges::copy(compressed, first.begin()).out, first.end(), 0);
    }
    return spelled;
}

/// The canaries at the end vouch only for their own copy. So that one also takes the last bytes of
/// `first`, and the other copy must bring the same.
Encoded download_split(Workspace& work, const Buffer& buffer, std::size_t size,
                       std::span<std::uint8_t> first) {
    const std::span<std::uint8_t> overlap = first.last(std::min<std::size_t>(first.size(), 32));
    Encoded rest(size - first.size() + overlap.size());
    work.download(rest, buffer, first.size() - overlap.size());
    const Bytes expected = Bytes(rest).first(overlap.size());
    std::ranges::transform(expected, overlap.begin(), std::bit_not());
    work.download(first, buffer);
    if (!std::ranges::equal(overlap, expected)) {
        work.report_fault("a copy of its results was lost");
    }
    rest.erase(rest.begin(), rest.begin() + std::ssize(overlap));
    return rest;
}

} // namespace

Encoding Encoding::find(const Curve& curve, std::string_view name) {
    const auto found =
        name.empty() ? curve.encodings.begin() : std::ranges::find(curve.encodings, name);
    if (found == curve.encodings.end()) {
        std::string names;
        for (const std::string_view known : curve.encodings) {
            names += (names.empty() ? "" : ", ") + std::string(known);
        }
        throw std::invalid_argument(std::string(curve.name) + " has no encoding \"" +
                                    std::string(name) + "\": use " + names);
    }
    if (*found == "zcash") {
        return {*found, compressed_format, either_format};
    }
    if (*found == "evm") { // EIP-197 where an element fills one word of the EVM, or else EIP-2537
        const std::uint32_t format = curve.field_bytes == 32 ? FORMAT_HIGH_FIRST : FORMAT_PADDED;
        return {*found, format, format};
    }
    return {*found, affine_format, affine_format};
}

// A GPU that checks subgroups is also given a point that must fail the check.
Decoding start_decoding(Workspace& work, Group group, const ByteRows& rows, std::uint32_t format,
                        Subgroup subgroup, Bytes known) {
    const Curve& curve = work.curve();
    const std::size_t width = curve.point_bytes(group, format);
    const std::size_t kept = rows.size() + known.size() / curve.point_bytes(group, affine_format);
    const bool is_tested = work.device().is_gpu && subgroup == Subgroup::check && kept > 0;
    const Encoded more = spell_known(
        curve, group, joined(known, is_tested ? curve.non_members[degree(group) - 1] : Bytes{}),
        format);

    const std::size_t count = rows.size() + more.size() / width;
    Array points = work.allocate_array(count, 2 * degree(group));
    const auto codes = std::make_shared<Buffer>(work.allocate(count));
    const Buffer bytes = upload_rows(work, rows, width, more);
    const bool has_roots =
        *work.layout().of_points == shared_layout && has_compressed(rows, width, format);
    if (has_roots) {
        work.launch_in(shared_layout, kernel_name(group, "find_roots"), count, points, bytes,
                       static_cast<std::uint32_t>(width));
    }
    work.launch(kernel_name(group, "decode_rows"), count, points, *codes, bytes, format,
                subgroup == Subgroup::trust ? 1U : 0U, has_roots ? 1U : 0U);
    const auto await = [&work, codes, rows, count, kept, width, format] {
        std::vector<Status> statuses = work.download_statuses(*codes, count);
        if (count > kept && statuses.back() != Status::not_in_subgroup) {
            work.report_fault("it misjudged a point that is known to lie outside its subgroup");
        }
        settle(work, statuses, rows, kept - rows.size(), width, format);
        return statuses;
    };
    points.rows = kept;
    return {std::move(points), await};
}

Decoded decode_points(Workspace& work, Group group, const ByteRows& rows, std::uint32_t format,
                      Subgroup subgroup, Bytes known) {
    Decoding decoding = start_decoding(work, group, rows, format, subgroup, known);
    return {std::move(decoding.values), decoding.statuses()};
}

Array constant_points(Workspace& work, Group group, Bytes points) {
    const std::size_t count = points.size() / work.curve().point_bytes(group, affine_format);
    Array array = work.allocate_array(count, 2 * degree(group));
    work.launch(kernel_name(group, "decode_rows"), count, array, work.allocate(count),
                work.upload(points), affine_format, 1U, 0U);
    return array;
}

Decoded decode_values(Workspace& work, const ByteRows& rows, Bytes known) {
    const std::size_t width = work.curve().value_bytes();
    const std::size_t count = rows.size() + known.size() / width;
    Array values = work.allocate_array(count, fp12_elements);
    const Buffer codes = work.allocate(count);
    work.launch("gt_decode_rows", count, values, codes, upload_rows(work, rows, width, known));
    std::vector<Status> statuses = work.download_statuses(codes, count);
    settle(work, statuses, rows, count - rows.size(), width, affine_format);
    return {std::move(values), std::move(statuses)};
}

Encoded encode_points(Workspace& work, Group group, const Array& points, std::uint32_t format,
                      std::span<std::uint8_t> first) {
    const std::size_t size = points.rows * work.curve().point_bytes(group, format);
    const Buffer encoded = work.allocate(size);
    const Buffer codes = work.allocate(points.rows);
    work.launch(kernel_name(group, "encode_rows"), points.rows, encoded, codes, points, format);
    std::ignore = work.download_statuses(codes, points.rows); // which throws if any is unwritten
    return download_split(work, encoded, size, first);
}

Encoded encode_values(Workspace& work, const Array& values, std::span<std::uint8_t> first) {
    const std::size_t size = values.rows * work.curve().value_bytes();
    const Buffer encoded = work.allocate(size);
    work.launch("gt_encode_rows", values.rows, encoded, values);
    return download_split(work, encoded, size, first);
}

} // namespace pairwarp
