#include "stages/msm/buckets.hpp"

#include <bit>
#include <numeric>

namespace pairwarp {
namespace {

/// A point that belongs in the sum for bit `position + i`, for each bit i that is set in `bits`.
/// Each list has its own range of positions.
struct Share {
    std::uint32_t point;
    std::uint32_t position;
    std::uint32_t bits;
};

constexpr std::uint32_t widest_window = 8;

/// The buckets of one width. A bucket's key is its window's number, followed by its bits there.
struct Buckets {
    /// `each_share` passes every share to a function. Their positions are below `positions`, and
    /// are multiples of `width`, which is a power of two.
    template <class EachShare>
    Buckets(const EachShare& each_share, std::uint32_t width, std::size_t positions) {
        const std::uint32_t all_bits = (1U << width) - 1;
        const auto each_member = [&, shift = std::countr_zero(width)](const auto& take) {
            each_share([&](Share share) {
                std::uint32_t window = share.position >> shift;
                for (std::uint32_t bits = share.bits; bits != 0; bits >>= width, ++window) {
                    if ((bits & all_bits) != 0) {
                        take(window << width | (bits & all_bits), share.point);
                    }
                }
            });
        };
        Indices counts(positions / width << width);
        each_member([&](std::uint32_t key, std::uint32_t) { ++counts[key]; });
        Indices next(counts.size() + 1);
        std::inclusive_scan(counts.begin(), counts.end(), next.begin() + 1);
        members.resize(next.back());
        each_member([&](std::uint32_t key, std::uint32_t point) { members[next[key]++] = point; });

        for (std::uint32_t key = 0; key < counts.size(); ++key) {
            if (counts[key] > 0) {
                const auto bucket = static_cast<std::uint32_t>(sizes.size());
                sums.push_back({bucket, (key >> width) * width, key & all_bits});
                sizes.push_back(counts[key]);
            }
        }
    }

    Indices members;         ///< of one bucket after another
    Indices sizes;           ///< none is empty
    std::vector<Share> sums; ///< what each bucket's sum stands for
};

} // namespace

BucketPlan::BucketPlan(const MsmLists& lists, const Indices& words, std::uint32_t bits) {
    const std::uint32_t stride = bits + widest_window; // the forced bit has a window
    const std::size_t positions = lists.sizes.size() * stride;

    // The widest windows pay once their buckets have two points each.
    const bool is_wide = lists.addends.size() >= lists.sizes.size() * (2U << widest_window);
    std::uint32_t width = is_wide ? widest_window : widest_window / 2;

    // Every point has the forced bit. Most reach its sum through a bucket of the first window.
    const auto each_addend_share = [&](const auto& take) {
        auto addend = lists.addends.begin();
        for (std::uint32_t first = 0; const std::uint32_t size : lists.sizes) {
            for (const auto end = addend + size; addend != end; ++addend) {
                const std::uint32_t* scalar = &words[std::size_t{addend->scalar} * (bits / 32)];
                for (std::uint32_t i = 0; i < bits / 32; ++i) {
                    take(Share{addend->point, first + 32 * i, scalar[i]});
                }
                if (scalar[0] % (1U << width) == 0) {
                    take(Share{addend->point, first + bits, 1});
                }
            }
            first += stride;
        }
    };
    Buckets buckets(each_addend_share, width, positions);
    for (std::size_t i = 0, count = buckets.sums.size(); i < count; ++i) {
        if (const Share sum = buckets.sums[i]; sum.position % stride == 0) {
            buckets.sums.push_back({sum.point, sum.position + bits, 1});
        }
    }

    while ((width /= 2) > 0) {
        levels_.push_back({std::move(buckets.members), std::move(buckets.sizes)});
        buckets = Buckets([&](const auto& take) { std::ranges::for_each(buckets.sums, take); },
                          width, positions);
    }
    Indices sizes(lists.sizes.size() * (bits + 1)); // of every bit, though no scalar has it
    for (const Share& bit : buckets.sums) {
        sizes[bit.position / stride * (bits + 1) + bit.position % stride] =
            buckets.sizes[bit.point];
    }
    levels_.push_back({std::move(buckets.members), std::move(sizes)});
}

Array BucketPlan::bit_sums(Workspace& work, Group group, const Array& points) const {
    Array sums = sum_lists(work, group, points, levels_[0].members, levels_[0].sizes);
    for (const Level& level : std::span(levels_).subspan(1)) {
        sums = sum_lists(work, group, sums, level.members, level.sizes);
    }
    return sums;
}

Array weigh_bit_sums(Workspace& work, Group group, const Array& bit_sums, std::uint32_t bits) {
    Array totals = work.allocate_array(bit_sums.rows / (bits + 1), 3 * degree(group));
    work.launch(kernel_name(group, "weigh_bit_sums"), totals.rows, totals, bit_sums, bits);
    return totals;
}

} // namespace pairwarp
