#include "stages/points.hpp"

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

} // namespace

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

Array sum_by_chords(Workspace& work, Group group, const Array& points, const Indices& indices,
                    const Indices& sizes, std::size_t longest) {
    const Reduction round(sizes, longest, OPEN_SUM_LIMIT);
    Array sums = work.allocate_array(round.segments.size(), points.elements);
    work.launch(kernel_name(group, "affine_sum"),
                round_up(divide_up(sums.rows, OPEN_SUMS / degree(group)), work.device().lanes),
                sums, points, work.upload(indices), work.upload(round.segments.offsets()),
                work.upload(round.segments.order()), static_cast<std::uint32_t>(sums.rows));
    if (sums.rows == sizes.size()) {
        return sums;
    }
    return sum_public_lists(work, group, sums, all_rows(sums.rows), round.remaining);
}

Array sum_public_lists(Workspace& work, Group group, const Array& points, const Indices& indices,
                       const Indices& sizes) {
    // Each step of a lane costs an inversion, which takes some 32 additions in G1 to repay.
    const std::size_t share = indices.size() * degree(group) / work.device().lanes;
    if (work.device().is_gpu || points.elements != 2 * degree(group) ||
        share < 56 * SEGMENT_LIMIT) {
        return sum_lists(work, group, points, indices, sizes);
    }
    // Longer runs leave fewer partial sums to store, but there must be enough to share inversions.
    return sum_by_chords(
        work, group, points, indices, sizes,
        std::clamp<std::size_t>(share / OPEN_SUMS / 4, SEGMENT_LIMIT, OPEN_SUM_LIMIT));
}

Array group_sums(Workspace& work, Group group, Array points, Indices sizes) {
    while (std::ranges::any_of(sizes, [](std::uint32_t size) { return size != 1; })) {
        Reduction round(sizes, SEGMENT_LIMIT);
        points = sum_segments(work, group, points, all_rows(points.rows), round.segments);
        sizes = std::move(round.remaining);
    }
    return points;
}

Array multiply(Workspace& work, Group group, const Array& points, const ByteRows& scalars,
               Bytes more) {
    const std::size_t width = work.curve().order.size();
    const Array multiples =
        work.allocate_array(scalars.size() + more.size() / width, 3 * degree(group));
    work.launch(kernel_name(group, "multiply"), multiples.rows, multiples, points,
                points.rows == 1 ? 0U : 1U, upload_rows(work, scalars, width, more));
    return normalize(work, group, multiples);
}

} // namespace pairwarp
