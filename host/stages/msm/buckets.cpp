// Bucket sums, after Pippenger. For each bit of the scalars, we want the sum of the points whose
// scalars have it. Points whose scalars agree on a window of bits are summed first, in one bucket.
// The buckets are then sorted into those of half the width, and so on down to single bits.

#include "stages/msm/secret.hpp"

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

Array bucket_sums(Workspace& work, Group group, const Array& points, const MsmLists& lists,
                  Randomizers& scalars) {
    const Indices& secrets = scalars.secret_words(work);
    const std::uint32_t bits = scalars.security_bits();
    const std::uint32_t words = bits / 32;
    const std::uint32_t stride = bits + widest_window; // the forced bit has a window
    const std::size_t positions = lists.sizes.size() * stride;
    const auto each_addend_share = [&](const auto& take) {
        auto addend = lists.addends.begin();
        for (std::uint32_t list = 0; list < lists.sizes.size(); ++list) {
            for (const auto end = addend + lists.sizes[list]; addend != end; ++addend) {
                for (std::uint32_t i = 0; i <= words; ++i) {
                    take(Share{addend->point, list * stride + 32 * i,
                               i < words ? secrets[addend->scalar * words + i] : 1});
                }
            }
        }
    };

    // The widest windows pay once their buckets have two points each.
    const bool is_wide = lists.addends.size() >= lists.sizes.size() * (2U << widest_window);
    std::uint32_t width = is_wide ? widest_window : widest_window / 2;
    Buckets buckets(each_addend_share, width, positions);
    Array sums = sum_lists(work, group, points, buckets.members, buckets.sizes);
    while ((width /= 2) > 0) {
        buckets = Buckets([&](const auto& take) { std::ranges::for_each(buckets.sums, take); },
                          width, positions);
        if (width == 1) { // the last kernel wants a row for every bit, though no scalar has it
            Indices sizes(lists.sizes.size() * (bits + 1));
            for (const Share& bit : buckets.sums) {
                sizes[bit.position / stride * (bits + 1) + bit.position % stride] =
                    buckets.sizes[bit.point];
            }
            buckets.sizes = std::move(sizes);
        }
        sums = sum_lists(work, group, sums, buckets.members, buckets.sizes);
    }

    Array totals = work.allocate_array(lists.sizes.size(), 3 * degree(group));
    work.launch(kernel_name(group, "weigh_bit_sums"), totals.rows, totals, sums, bits);
    return totals;
}

} // namespace pairwarp
