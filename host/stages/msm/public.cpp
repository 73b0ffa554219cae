// In the direct method, a scalar multiplication takes four doublings and an addition for each
// hexadecimal digit. A point that many addends share gets a table of [digit 16^place] point
// instead, which leaves the addition.

#include "stages/msm/buckets.hpp"

namespace pairwarp {
namespace {

constexpr std::uint32_t entries_per_place = 15;

/// A place in a table costs about one and a half multiplications, and a use saves three quarters.
constexpr std::uint32_t uses_that_pay_for_a_place = 2;

/// The plan of an array whose entries are each some copies of a scalar multiple.
class Table {
public:
    explicit Table(std::size_t scalar_bytes) : scalar_bytes_(scalar_bytes) {}

    [[nodiscard]] std::uint32_t size() const { return copies_.size(); }

    /// Adds the entries [k scalar] point, for k from 1 to `count`.
    void add_multiples(Bytes scalar, std::uint32_t point, std::uint32_t count) {
        scalars_.resize(scalars_.size() + scalar_bytes_);
        std::ranges::copy_backward(scalar, scalars_.end());
        for (std::uint32_t k = 1; k <= count; ++k) {
            members_.insert(members_.end(), k, points_.size());
            copies_.push_back(k);
        }
        points_.push_back(point);
    }

    /// Adds the entries of each place in turn, from the lowest.
    void add_places(std::uint32_t point, std::size_t places) {
        for (std::size_t place = 0; place < places; ++place) {
            std::vector<std::uint8_t> power(place / 2 + 1);
            power[0] = place % 2 == 0 ? 1 : 16;
            add_multiples(power, point, entries_per_place);
        }
    }

    /// The entries, as affine points.
    [[nodiscard]] Array compute(Workspace& work, Group group, const Array& points) const {
        const Array multiples = multiply(work, group, gather(work, points, points_), scalars_);
        return normalize(work, group, sum_lists(work, group, multiples, members_, copies_));
    }

private:
    std::size_t scalar_bytes_;
    Indices points_; ///< of each multiple
    std::vector<std::uint8_t> scalars_;
    Indices members_; ///< entry i is the sum of the next copies_[i] of these multiples
    Indices copies_;
};

/// How the addends use one point.
struct Demand {
    std::size_t uses = 0;
    std::size_t places = 0;                   ///< of the longest scalar
    std::optional<std::uint32_t> first_entry; ///< of its places, if it has them
};

Bytes without_leading_zeros(Bytes scalar) {
    return {std::ranges::find_if(scalar, std::identity()), scalar.end()};
}

Array direct_sums(Workspace& work, Group group, const Array& points, const MsmLists& lists,
                  const PublicScalars& scalars) {
    std::vector<Demand> demands(points.rows);
    for (const auto [point, scalar] : lists.addends) {
        if (const std::size_t places = 2 * without_leading_zeros(scalars[scalar]).size()) {
            ++demands[point].uses;
            demands[point].places = std::max(demands[point].places, places);
        }
    }
    Table table(work.curve().order.size());
    for (std::uint32_t point = 0; point < demands.size(); ++point) {
        if (Demand& demand = demands[point];
            demand.uses > uses_that_pay_for_a_place * demand.places) {
            demand.first_entry = table.size();
            table.add_places(point, demand.places);
        }
    }

    Indices entries;
    const auto pick_entries = [&](MsmLists::Addend addend) {
        const Bytes scalar = without_leading_zeros(scalars[addend.scalar]);
        if (const std::optional<std::uint32_t> first_entry = demands[addend.point].first_entry) {
            for (std::size_t place = 0; place < 2 * scalar.size(); ++place) {
                const std::uint8_t byte = scalar[scalar.size() - 1 - place / 2];
                if (const unsigned digit = place % 2 == 0 ? byte % 16 : byte / 16; digit != 0) {
                    entries.push_back(*first_entry + entries_per_place * place + digit - 1);
                }
            }
        } else if (!scalar.empty()) {
            entries.push_back(table.size());
            table.add_multiples(scalar, addend.point, 1);
        }
    };
    Indices entry_counts;
    std::span<const MsmLists::Addend> rest = lists.addends;
    for (const std::uint32_t size : lists.sizes) {
        const std::size_t before = entries.size();
        std::ranges::for_each(rest.first(size), pick_entries);
        entry_counts.push_back(entries.size() - before);
        rest = rest.subspan(size);
    }
    return sum_lists(work, group, table.compute(work, group, points), entries, entry_counts);
}

Array bucket_sums(Workspace& work, Group group, const Array& points, const MsmLists& lists,
                  const PublicScalars& scalars) {
    const std::size_t width = divide_up(work.curve().order.size(), 4);
    Indices words(scalars.size() * width);
    for (std::size_t i = 0; i < scalars.size(); ++i) {
        for (std::size_t place = 0; place < scalars[i].size(); ++place) {
            const std::uint32_t byte = scalars[i][scalars[i].size() - 1 - place];
            words[i * width + place / 4] |= byte << (8 * (place % 4));
        }
    }
    const ScalarForm form{static_cast<std::uint32_t>(32 * width), false};
    return weigh_bit_sums(work, group, BucketPlan(lists, words, form).bit_sums(work, group, points),
                          form);
}

} // namespace

Array msm(Workspace& work, Group group, const Array& points, const MsmLists& lists,
          const PublicScalars& scalars, MsmMethod method) {
    return (method == MsmMethod::buckets ? bucket_sums : direct_sums)(work, group, points, lists,
                                                                      scalars);
}

} // namespace pairwarp
