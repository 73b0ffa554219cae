// Bucket sums, after Pippenger. For each bit of the scalars, we want the sum of the points whose
// scalars have it. Points whose scalars agree on a window of bits are summed first, in one bucket.
// The buckets are then sorted into those of half the width, and so on down to single bits.

#include "pipelines/blinding.hpp"

#include "pairwarp/errors.hpp"
#include "pipelines/witness.hpp"

#include <sys/random.h>
#include <unistd.h>

#include <algorithm>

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
class Buckets {
public:
    /// The shares' positions are below `positions`, and are multiples of `width`.
    Buckets(const std::vector<Share>& shares, std::uint32_t width, std::size_t positions) {
        const std::uint32_t all_bits = (1U << width) - 1;
        Indices keys;
        Indices points;
        for (const Share& share : shares) {
            std::uint32_t window = share.position / width;
            for (std::uint32_t bits = share.bits; bits != 0; bits >>= width, ++window) {
                if ((bits & all_bits) != 0) {
                    keys.push_back(window << width | (bits & all_bits));
                    points.push_back(share.point);
                }
            }
        }
        const Bins bins(keys, positions / width << width);
        for (const std::uint32_t item : bins.items) {
            members.push_back(points[item]);
        }
        for (std::uint32_t key = 0; key < bins.sizes.size(); ++key) {
            if (bins.sizes[key] > 0) {
                const auto bucket = static_cast<std::uint32_t>(sizes.size());
                sums.push_back({bucket, (key >> width) * width, key & all_bits});
                sizes.push_back(bins.sizes[key]);
            }
        }
    }

    Indices members;         ///< of one bucket after another
    Indices sizes;           ///< none is empty
    std::vector<Share> sums; ///< what each bucket's sum stands for
};

} // namespace

randomizer_seed draw_seed() {
    randomizer_seed seed{};
    if (getentropy(&seed, sizeof seed) != 0) {
        throw Error("the operating system gave no randomness");
    }
    return seed;
}

Array Blinding::direct_sums(Group group, const Array& points, const AddendLists& lists) {
    return sums_in_runs(group, points, lists,
                        rows_per_lane(lists.addends.size(), work_.device().lanes));
}

// A point and its row travel in one buffer. Were it lost, equal scalars would not go unnoticed.
Array Blinding::sums_in_runs(Group group, const Array& points, const AddendLists& lists,
                             std::size_t per_lane) {
    Reduction round(lists.sizes, per_lane);
    const Bytes addends(reinterpret_cast<const std::uint8_t*>(lists.addends.data()),
                        lists.addends.size() * sizeof(AddendLists::Addend));
    Array sums = work_.allocate_array(round.segments.size(), 3 * degree(group));
    work_.launch(kernel_name(group, "randomized_sum"), sums.rows, sums, points,
                 work_.upload(addends), work_.upload(round.segments.offsets()),
                 work_.upload(round.segments.order()), seed_, security_bits_);
    return group_sums(work_, group, std::move(sums), std::move(round.remaining));
}

Array Blinding::bucket_sums(Group group, const Array& points, const AddendLists& lists) {
    const Indices& secrets = secret_words();
    const std::uint32_t words = security_bits_ / 32;
    const std::uint32_t stride = security_bits_ + widest_window; // the forced bit has a window
    std::vector<Share> shares;
    shares.reserve(lists.addends.size() * (words + 1));
    auto addend = lists.addends.begin();
    for (std::uint32_t list = 0; list < lists.sizes.size(); ++list) {
        for (const auto end = addend + lists.sizes[list]; addend != end; ++addend) {
            for (std::uint32_t i = 0; i <= words; ++i) {
                const std::uint32_t bits = i < words ? secrets[addend->row * words + i] : 1;
                shares.push_back({addend->point, list * stride + 32 * i, bits});
            }
        }
    }

    // Sorts the shares into buckets, and leaves the buckets' own shares in their place.
    const auto sum_buckets = [&](const Array& from, std::uint32_t width) {
        Buckets buckets(shares, width, lists.sizes.size() * stride);
        if (width == 1) { // the last kernel wants a row for every bit, though no scalar has it
            Indices sizes(lists.sizes.size() * (security_bits_ + 1));
            for (const Share& bit : buckets.sums) {
                sizes[bit.position / stride * (security_bits_ + 1) + bit.position % stride] =
                    buckets.sizes[bit.point];
            }
            buckets.sizes = std::move(sizes);
        }
        shares = std::move(buckets.sums);
        return sum_lists(work_, group, from, buckets.members, buckets.sizes);
    };
    // The widest windows pay once their buckets have two points each.
    const bool is_wide = lists.addends.size() >= lists.sizes.size() * (2U << widest_window);
    std::uint32_t width = is_wide ? widest_window : widest_window / 2;
    Array sums = sum_buckets(points, width);
    while (width > 1) {
        width /= 2;
        sums = sum_buckets(sums, width);
    }

    Array totals = work_.allocate_array(lists.sizes.size(), 3 * degree(group));
    work_.launch(kernel_name(group, "weigh_bit_sums"), totals.rows, totals, sums, security_bits_);
    return totals;
}

/// The group's generator times the scalars of the first and the last row, summed in one lane.
Encoded Blinding::known_sum(Method method, Group group) {
    const AddendLists two{{{0, 0}, {0, static_cast<std::uint32_t>(rows_ - 1)}}, {2}};
    const Array point = generator(work_, group);
    const Array sum = method == Method::direct ? sums_in_runs(group, point, two, 2)
                                               : bucket_sums(group, point, two);
    return encode_points(work_, group, normalize(work_, group, sum), affine_format);
}

Array Blinding::checked_sums(Method method, Group group, const Array& points,
                             const AddendLists& lists) {
    if (work_.device().is_gpu && checked_.emplace(method, group).second) {
        Witness witness(work_.curve());
        Blinding cpu(witness.workspace(), rows_, seed_, security_bits_);
        require_known_answer(work_, known_sum(method, group), cpu.known_sum(Method::direct, group));
    }
    return method == Method::direct ? direct_sums(group, points, lists)
                                    : bucket_sums(group, points, lists);
}

const Indices& Blinding::secret_words() {
    if (!secret_words_.empty()) {
        return secret_words_;
    }
    const std::size_t words = security_bits_ / 32;
    Indices fetched(rows_ * words);
    const std::span bytes(reinterpret_cast<std::uint8_t*>(fetched.data()),
                          fetched.size() * sizeof(std::uint32_t));
    const Buffer buffer = work_.allocate(bytes.size());
    work_.launch("randomizer_bits", rows_, buffer, seed_, security_bits_);
    work_.download(bytes, buffer);
    // Unwritten scalars would all be equal, which no canary could tell.
    for (std::size_t first = 0; first < fetched.size(); first += words) {
        if (fetched[first] == 0 && fetched[first + 1] == 0) {
            work_.report_fault("it left a secret scalar unwritten");
        }
    }
    return secret_words_ = std::move(fetched);
}

} // namespace pairwarp
