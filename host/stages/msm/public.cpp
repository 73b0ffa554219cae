// A scalar is split in halves, and those into windows of signed digits. Each window's digits are
// summed over a list, and Horner's rule joins the windows, so a list shares its doublings.
//
// Short lists, and those that share their points, look their digits up in tables (Straus). Long
// ones sort their points into a bucket for each digit (Pippenger). Either way the work is sums of
// lists, which take linear time whatever the points and scalars are.

#include "stages/msm/public.hpp"

#include "stages/cpu_oracle.hpp"

#include <bit>
#include <map>
#include <numeric>

namespace pairwarp {
namespace {

/// Lists to sum: list i is the next sizes[i] members.
struct Sums {
    Indices members;
    Indices sizes;
};

std::uint32_t largest_digit(MsmPlan plan) {
    return 1U << (plan.width - 1);
}

std::uint32_t signed_index(std::uint32_t index, std::int32_t digit) {
    return index | (digit < 0 ? INDEX_NEGATES : 0);
}

/// For a list of `size` addends, in additions. `sharing` addends of the call have the same point.
MsmPlan cheapest_plan(const DeviceTraits& device, double size, double sharing,
                      const SplitScalars& scalars) {
    constexpr double table_entry = 3;              // with its share of an inversion
    const double bucket = device.is_gpu ? 3.5 : 2; // in a row and a column; a CPU uses chords
    std::map<double, MsmPlan> by_cost;
    for (std::uint32_t width = 2; width <= 16; ++width) {
        const double windows = scalars.windows(width);
        const double digits = largest_digit({true, width});
        by_cost[2 * size * windows + windows * (digits * bucket + 2 * width)] = {true, width};
        if (width <= 8) {
            by_cost[2 * size * windows + windows + size * digits * table_entry / sharing] = {false,
                                                                                             width};
        }
    }
    return by_cost.begin()->second;
}

/// Numbers the points that the lists use from zero, and returns their old numbers.
Indices renumber_points(MsmLists& lists, std::size_t points) {
    Indices used;
    Indices places(points); // one more than each point's new number
    for (MsmLists::Addend& addend : lists.addends) {
        if (places[addend.point] == 0) {
            used.push_back(addend.point);
            places[addend.point] = used.size();
        }
        addend.point = places[addend.point] - 1;
    }
    return used;
}

Array with_images(Workspace& work, Group group, const Array& points, const Indices& rows) {
    Array pairs = work.allocate_array(2 * rows.size(), points.elements);
    work.launch(kernel_name(group, "with_images"), rows.size(), pairs, points, work.upload(rows));
    return pairs;
}

/// Calls `visit` with the addends of each list, once for each window.
template <class Visit>
void for_each_window(const MsmLists& lists, std::uint32_t windows, const Visit& visit) {
    std::span<const MsmLists::Addend> rest = lists.addends;
    for (const std::uint32_t size : lists.sizes) {
        for (std::uint32_t window = 0; window < windows; ++window) {
            visit(rest.first(size), window);
        }
        rest = rest.subspan(size);
    }
}

/// The sum of each window of each list.
Array sums_by_tables(Workspace& work, Group group, const Array& points, MsmLists lists,
                     const SplitScalars& scalars, MsmPlan plan) {
    const Indices used = renumber_points(lists, points.rows);
    const std::uint32_t each = largest_digit(plan);
    const Array tables = [&] {
        Array multiples = work.allocate_array(used.size() * each, 3 * degree(group));
        work.launch(kernel_name(group, "small_multiples"), used.size(), multiples, points,
                    work.upload(used), each);
        multiples = normalize(work, group, multiples);
        return with_images(work, group, multiples, all_rows(multiples.rows));
    }();

    Sums sums;
    for_each_window(lists, scalars.windows(plan.width), [&](auto addends, std::uint32_t window) {
        const std::size_t before = sums.members.size();
        for (const auto [point, scalar] : addends) {
            for (const std::uint32_t half : {0, 1}) {
                if (const int digit = scalars.digit(2 * scalar + half, window, plan.width)) {
                    const std::uint32_t multiple = point * each + std::abs(digit) - 1;
                    sums.members.push_back(signed_index(2 * multiple + half, digit));
                }
            }
        }
        sums.sizes.push_back(sums.members.size() - before);
    });
    return sum_public_lists(work, group, tables, sums.members, sums.sizes);
}

/// For each window of each list, a bucket for each magnitude from 1 up.
Sums fill_buckets(const MsmLists& lists, const SplitScalars& scalars, MsmPlan plan) {
    Sums buckets;
    buckets.members.reserve(2 * lists.addends.size() * scalars.windows(plan.width));
    std::vector<std::int32_t> digits;
    Indices next(largest_digit(plan) + 1);
    for_each_window(lists, scalars.windows(plan.width), [&](auto addends, std::uint32_t window) {
        digits.resize(2 * addends.size());
        std::ranges::fill(next, 0);
        for (std::size_t i = 0; i < digits.size(); ++i) {
            digits[i] = scalars.digit(2 * addends[i / 2].scalar + i % 2, window, plan.width);
            ++next[std::abs(digits[i])];
        }
        const std::uint32_t first = buckets.members.size();
        buckets.members.resize(first + digits.size() - next[0]);
        buckets.sizes.insert(buckets.sizes.end(), next.begin() + 1, next.end());
        std::exclusive_scan(next.begin() + 1, next.end(), next.begin() + 1, first);
        for (std::uint32_t i = 0; i < digits.size(); ++i) {
            if (digits[i] != 0) {
                buckets.members[next[std::abs(digits[i])]++] =
                    signed_index(2 * addends[i / 2].point + i % 2, digits[i]);
            }
        }
    });
    return buckets;
}

/// Applies `pattern`, whose members are below `stride`, to each run of so many of the `earlier`
/// sums. A CPU leaves out the empty ones, for which chords would not do. A GPU keeps them, so that
/// its canary's lists are as long as any.
Sums by_pattern(const DeviceTraits& device, const Sums& earlier, std::uint32_t stride,
                const std::vector<Indices>& pattern) {
    Sums sums;
    for (std::uint32_t first = 0; first < earlier.sizes.size(); first += stride) {
        for (const Indices& list : pattern) {
            const std::size_t before = sums.members.size();
            for (const std::uint32_t member : list) {
                if (device.is_gpu || earlier.sizes[first + member] > 0) {
                    sums.members.push_back(first + member);
                }
            }
            sums.sizes.push_back(sums.members.size() - before);
        }
    }
    return sums;
}

/// For each bit of each window of each list, the sum of the buckets whose magnitudes have it.
///
/// A magnitude is a row and a column of a grid. Summing those first takes two additions a bucket,
/// as a running sum would, but they need not be done in turn.
Array sums_by_buckets(Workspace& work, Group group, const Array& points, MsmLists lists,
                      const SplitScalars& scalars, MsmPlan plan) {
    const Indices used = renumber_points(lists, points.rows);
    const Sums buckets = fill_buckets(lists, scalars, plan);
    Array sums = sum_public_lists(work, group, with_images(work, group, points, used),
                                  buckets.members, buckets.sizes);

    const std::uint32_t columns = 1U << (plan.width / 2);
    std::map<std::uint32_t, Indices> lines; // by what they add to a magnitude
    for (std::uint32_t magnitude = 1; magnitude <= largest_digit(plan); ++magnitude) {
        lines[magnitude % columns].push_back(magnitude - 1);
        lines[magnitude - magnitude % columns].push_back(magnitude - 1);
    }
    lines.erase(0);
    std::vector<Indices> grid;
    std::vector<Indices> bits(plan.width);
    for (auto& [weight, members] : lines) {
        for (std::uint32_t rest = weight; rest != 0; rest &= rest - 1) {
            bits[std::countr_zero(rest)].push_back(grid.size());
        }
        grid.push_back(std::move(members));
    }
    const Sums of_lines = by_pattern(work.device(), buckets, largest_digit(plan), grid);
    const Sums of_bits = by_pattern(work.device(), of_lines, grid.size(), bits);
    sums = sum_public_lists(work, group, sums, of_lines.members, of_lines.sizes);
    return sum_public_lists(work, group, sums, of_bits.members, of_bits.sizes);
}

Array sums_by(Workspace& work, Group group, const Array& points, MsmLists lists,
              const SplitScalars& scalars, MsmPlan plan) {
    const Array totals = work.allocate_array(lists.sizes.size(), 3 * degree(group));
    const Array parts = (plan.has_buckets ? sums_by_buckets : sums_by_tables)(
        work, group, points, std::move(lists), scalars, plan);
    work.launch(kernel_name(group, "weigh_windows"), totals.rows, totals, parts,
                static_cast<std::uint32_t>(parts.elements / degree(group)),
                static_cast<std::uint32_t>(parts.rows / totals.rows),
                plan.has_buckets ? 1U : plan.width);
    return normalize(work, group, totals);
}

/// A list of the two canary points, with one scalar. It is long enough to have partial sums.
void add_canary(MsmLists& lists, std::uint32_t first_point, std::uint32_t scalar) {
    lists.start();
    lists.add({first_point, scalar});
    for (int i = 0; i < SEGMENT_LIMIT; ++i) {
        lists.add({first_point + 1, scalar});
    }
}

/// Drops the canaries' sums, which follow the `count` others.
void take_canaries(Workspace& work, Group group, Array& sums, std::uint32_t count) {
    const Encoded known = on_the_cpu(work.curve(), group, [&](Workspace& cpu, const Array& both) {
        MsmLists list;
        add_canary(list, 0, 0);
        return msm(cpu, group, both, list, {canary_scalar(cpu.curve())});
    });
    Indices rows;
    Encoded expected;
    for (std::uint32_t row = count; row < sums.rows; ++row) {
        rows.push_back(row);
        expected = joined(expected, known);
    }
    require_known_answer(work, encode_points(work, group, gather(work, sums, rows), affine_format),
                         expected);
    sums.rows = count;
}

/// The lists that take one plan.
struct Part {
    MsmLists lists;
    Indices numbers;
};

std::map<MsmPlan, Part> parts_of(const DeviceTraits& device, const MsmLists& lists,
                                 std::size_t points, const SplitScalars& scalars,
                                 std::optional<MsmPlan> given) {
    std::vector<bool> is_used(points);
    for (const MsmLists::Addend addend : lists.addends) {
        is_used[addend.point] = true;
    }
    const double sharing = static_cast<double>(lists.addends.size() + 1) /
                           static_cast<double>(std::ranges::count(is_used, true) + 1);

    std::map<MsmPlan, Part> parts;
    std::map<std::uint32_t, Part*> by_size;
    auto next = lists.addends.begin();
    for (std::uint32_t number = 0; const std::uint32_t size : lists.sizes) {
        Part*& part = by_size[size];
        if (part == nullptr) {
            part = &parts[given.value_or(cheapest_plan(device, size, sharing, scalars))];
        }
        part->lists.addends.insert(part->lists.addends.end(), next, next + size);
        part->lists.sizes.push_back(size);
        part->numbers.push_back(number++);
        next += size;
    }
    return parts;
}

} // namespace

Array msm(Workspace& work, Group group, const Array& points, const MsmLists& lists,
          PublicScalars scalars, std::optional<MsmPlan> plan) {
    std::optional<Array> with_canaries;
    if (work.device().is_gpu) {
        const Array canaries = constant_points(work, group, canary_points(work, group));
        with_canaries = concatenate(work, std::vector{&points, &canaries});
        scalars.push_back(canary_scalar(work.curve()));
    }
    const SplitScalars split(work.curve(), scalars);
    std::map<MsmPlan, Part> parts = parts_of(work.device(), lists, points.rows, split, plan);

    Indices rows(lists.sizes.size()); // where each list's sum is, and then each part's canary
    std::vector<Array> sums;
    std::uint32_t row = 0;
    for (auto& [own, part] : parts) {
        for (const std::uint32_t number : part.numbers) {
            rows[number] = row++;
        }
        if (with_canaries) {
            add_canary(part.lists, points.rows, scalars.size() - 1);
            rows.push_back(row++);
        }
        sums.push_back(sums_by(work, group, with_canaries ? *with_canaries : points,
                               std::move(part.lists), split, own));
    }
    if (sums.empty()) {
        return work.allocate_array(0, points.elements);
    }
    Array ordered = gather(work, concatenate(work, sums), rows);
    if (with_canaries) {
        take_canaries(work, group, ordered, lists.sizes.size());
    }
    return ordered;
}

} // namespace pairwarp
