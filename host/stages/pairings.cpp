#include "stages/pairings.hpp"

#include "device/layout_timings.hpp"
#include "stages/tile_slices.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

/// The pairs that must share a point for it to get a table. This keeps the tables' memory to a few
/// elements a pair.
constexpr std::uint32_t least_table_uses = 64;

/// The pairs that must share each inversion for affine steps to pay.
constexpr std::size_t least_affine_pairs = 32;

const Layout& chosen_layout(const Workspace& work, const Workload& workload) {
    const LayoutChoice& choice = work.layout();
    const Layout& layout =
        choice.fixed != nullptr ? *choice.fixed : choice.timings->choose(workload);
    return layout == shared_layout && choice.slot_lanes == 0 ? thread_layout : layout;
}

const Layout& layout_for_groups(const Workspace& work, const Array& g1, const Indices& sizes) {
    return chosen_layout(work, {Workload::Stage::miller_loop, g1.rows, sizes.size()});
}

/// Cuts each group into loops, and leaves in `sizes` how many it has.
Segments loops_of(const Workspace& work, const Layout& layout, std::size_t pairs, Indices& sizes) {
    const std::size_t teams = divide_up(work.device().lanes, layout.team_lanes);
    const std::size_t shared = std::min(rows_per_lane(pairs, teams), layout.most_pairs);
    Segments loops;
    for (std::uint32_t& size : sizes) { // an empty group needs no loop
        loops.append(size / shared, shared);
        loops.append(size % shared != 0 ? 1 : 0, size % shared);
        size = divide_up(size, shared);
    }
    return loops;
}

/// A table costs what it saves one pair, but its launch takes as long as if every lane made one.
LineTables plan_tables(const Workspace& work, Selection g2, const Indices& canaries) {
    Indices uses(g2.array.rows);
    for (const std::uint32_t point : g2.rows) {
        ++uses[point];
    }
    const auto is_popular = [&](std::uint32_t point) { return uses[point] >= least_table_uses; };
    if (std::cmp_less(std::ranges::count_if(g2.rows, is_popular), 2 * work.device().lanes)) {
        return {};
    }
    for (const std::uint32_t pair : canaries) {
        uses[g2.rows[pair]] = least_table_uses;
    }
    LineTables tables;
    Indices table_of_point(g2.array.rows);
    for (const std::uint32_t point : g2.rows) {
        if (is_popular(point) && table_of_point[point] == 0) {
            tables.points.push_back(tables.of_pair.size());
            table_of_point[point] = tables.points.size();
        }
        tables.of_pair.push_back(table_of_point[point]);
    }
    return tables;
}

} // namespace

Array group_miller_products(Workspace& work, const Array& g1, const Array& g2, Indices sizes) {
    const Layout& layout = layout_for_groups(work, g1, sizes);
    return group_miller_products(work, g1, g2, std::move(sizes), layout);
}

Array group_miller_products(Workspace& work, const Array& g1, const Array& g2, Indices sizes,
                            const Layout& layout) {
    const Segments loops = loops_of(work, layout, g1.rows, sizes);
    return group_products(work, miller_products(work, g1, g2, loops, layout), std::move(sizes));
}

Array group_miller_products(Workspace& work, const Array& g1, Selection g2, Indices sizes,
                            const Indices& canaries) {
    const Array points = gather(work, g2.array, g2.rows);
    const Layout& layout = layout_for_groups(work, g1, sizes);
    const Segments loops = loops_of(work, layout, g1.rows, sizes);
    const LineTables tables =
        layout == thread_layout ? plan_tables(work, g2, canaries) : LineTables{};
    return group_products(work,
                          tables.points.empty() ? miller_products(work, g1, points, loops, layout)
                                                : miller_products(work, g1, points, loops, tables),
                          std::move(sizes));
}

Array tested_miller_products(Workspace& work, const Array& g1, const Array& g2, Indices sizes,
                             Cofactor cofactor) {
    const Layout& layout = layout_for_groups(work, g1, sizes);
    const Segments loops = loops_of(work, layout, g1.rows, sizes);
    const auto values = [&] {
        if (!work.device().is_gpu &&
            work.curve().map == Map::sswu) { // no others have affine kernels
            const Segments bundles = Segments::spread(loops.size(), work.device().lanes);
            if (g1.rows >= least_affine_pairs * std::max(bundles.size(), work.device().lanes)) {
                return affine_miller_products(work, g1, g2, loops, bundles, cofactor);
            }
        }
        if (cofactor == Cofactor::clear) {
            return miller_products(work, g1, g2, loops, layout);
        }
        return layout.team_lanes == 1 && g1.rows >= least_twisted_pairs * loops.size()
                   ? twisted_miller_products(work, g1, g2, loops, layout)
                   : miller_products(work, g1, clear_cofactors(work, Group::g2, g2), loops, layout);
    };
    return group_products(work, values(), std::move(sizes));
}

Array twisted_miller_products(Workspace& work, const Array& g1, const Array& hashes,
                              const Segments& segments, const Layout& layout) {
    Array products = work.allocate_array(segments.size(), fp12_elements);
    work.launch_in(layout, "twisted_miller_loop", products.rows, products, g1, hashes,
                   work.upload(segments.offsets()));
    return products;
}

Array affine_miller_products(Workspace& work, const Array& g1, const Array& g2,
                             const Segments& segments, const Segments& bundles, Cofactor cofactor) {
    Array products = work.allocate_array(segments.size(), fp12_elements);
    work.launch(cofactor == Cofactor::keep ? "affine_twisted_miller_loop" : "affine_miller_loop",
                bundles.size(), products, g1, g2, work.upload(segments.offsets()),
                work.upload(bundles.offsets()));
    return products;
}

Array miller_products(Workspace& work, const Array& g1, const Array& g2, const Segments& segments,
                      const LineTables& tables) {
    const Array lines =
        work.allocate_array(tables.points.size(), work.curve().miller_lines * line_elements);
    work.launch("line_tables", lines.rows, lines, gather(work, g2, tables.points));
    Array products = work.allocate_array(segments.size(), fp12_elements);
    work.launch("miller_loop_on_tables", products.rows, products, g1, g2,
                work.upload(segments.offsets()), lines, work.upload(tables.of_pair));
    return products;
}

Array final_exponentiation(Workspace& work, const Array& values) {
    const Workload workload{Workload::Stage::final_exponentiation, values.rows, values.rows};
    return final_exponentiation(work, values, chosen_layout(work, workload));
}

Array miller_products(Workspace& work, const Array& g1, const Array& g2, const Segments& segments,
                      const Layout& layout) {
    if (layout == tile_layout) {
        return tile_miller_products(work, g1, g2, segments);
    }
    Array products = work.allocate_array(segments.size(), fp12_elements);
    work.launch_in(layout, "miller_loop", products.rows, products, g1, g2,
                   work.upload(segments.offsets()));
    return products;
}

Array final_exponentiation(Workspace& work, const Array& values, const Layout& layout) {
    Array powers = work.allocate_array(values.rows, fp12_elements);
    work.launch_in(layout, "final_exponentiation", values.rows, powers, values);
    return powers;
}

Array make_exact(Workspace& work, const Array& values) {
    Array exact = work.allocate_array(values.rows, fp12_elements);
    work.launch("gt_make_exact", values.rows, exact, values);
    return exact;
}

Array product(Workspace& work, const Array& values, const Segments& segments) {
    Array products = work.allocate_array(segments.size(), fp12_elements);
    work.launch("gt_product", products.rows, products, values, work.upload(segments.offsets()));
    return products;
}

Array group_products(Workspace& work, Array values, Indices sizes) {
    while (std::ranges::any_of(sizes, [](std::uint32_t size) { return size != 1; })) {
        Reduction round(sizes, SEGMENT_LIMIT);
        values = product(work, values, round.segments);
        sizes = std::move(round.remaining);
    }
    return values;
}

Array raise_to(Workspace& work, const Array& values, const ByteRows& scalars, Bytes more) {
    Array powers = work.allocate_array(values.rows, fp12_elements);
    work.launch("gt_power", powers.rows, powers, values,
                upload_rows(work, scalars, work.curve().order.size(), more));
    return powers;
}

void require_no_zero(const Workspace& work, Bytes values) {
    const std::size_t width = work.curve().value_bytes();
    for (; !values.empty(); values = values.subspan(width)) {
        if (std::ranges::all_of(values.first(width), std::logical_not())) {
            work.report_fault("a kernel left a row unwritten");
        }
    }
}

std::vector<Status> compare_with_one(Workspace& work, const Array& values) {
    const Buffer codes = work.allocate(values.rows);
    work.launch("gt_verdict", values.rows, codes, values);
    return work.download_statuses(codes, values.rows);
}

} // namespace pairwarp
