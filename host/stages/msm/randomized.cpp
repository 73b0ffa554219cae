#include "stages/msm/randomized.hpp"

#include "stages/cpu_oracle.hpp"
#include "stages/msm/buckets.hpp"

namespace pairwarp {
namespace {

Array bit_sums_of(Workspace& work, Group group, const Array& points, const MsmLists& lists,
                  Randomizers& randomizers) {
    return BucketPlan(lists, randomizers.secret_words(work), randomizers.security_bits())
        .bit_sums(work, group, points);
}

/// The canary points times the first and the last randomizer.
struct KnownSum {
    KnownSum(Workspace& work, Group group, const Randomizers& randomizers)
        : points(constant_points(work, group, work.curve().canaries[degree(group) - 1])),
          list{{{0, 0}, {1, static_cast<std::uint32_t>(randomizers.count() - 1)}}, {2}} {}

    Array points;
    MsmLists list;
};

void require_known_sum(Workspace& work, Group group, const Array& found, const MsmLists& list,
                       const Randomizers& randomizers) {
    const Encoded expected =
        on_the_cpu(work.curve(), group, [&](Workspace& cpu, const Array& canaries) {
            return normalize(cpu, group, straus_sums(cpu, group, canaries, list, randomizers, 2));
        });
    require_known_answer(
        work, encode_points(work, group, normalize(work, group, found), affine_format), expected);
}

} // namespace

// A point and its randomizer's number travel in one buffer. Were it lost, equal randomizers would
// not go unnoticed.
Array straus_sums(Workspace& work, Group group, const Array& points, const MsmLists& lists,
                  const Randomizers& randomizers, std::size_t per_lane) {
    Reduction round(lists.sizes, std::min<std::size_t>(per_lane, RANDOMIZED_SEGMENT_LIMIT));
    const Bytes addends(reinterpret_cast<const std::uint8_t*>(lists.addends.data()),
                        lists.addends.size() * sizeof(MsmLists::Addend));
    Array sums = work.allocate_array(round.segments.size(), 3 * degree(group));
    work.launch_in(*work.layout().of_points, kernel_name(group, "randomized_sum"), sums.rows, sums,
                   points, work.upload(addends), work.upload(round.segments.offsets()),
                   work.upload(round.segments.order()), randomizers.seed(),
                   randomizers.security_bits());
    return group_sums(work, group, std::move(sums), std::move(round.remaining));
}

Array msm(Workspace& work, Group group, const Array& points, const MsmLists& lists,
          Randomizers& randomizers, MsmMethod method, std::vector<const Array*> bit_sums) {
    std::optional<KnownSum> known;
    if (work.device().is_gpu && randomizers.is_first_use(method, group)) {
        known.emplace(work, group, randomizers);
    }
    if (method == MsmMethod::straus) {
        Array sums = straus_sums(work, group, points, lists, randomizers,
                                 rows_per_lane(lists.addends.size(), work.device().lanes));
        if (known) {
            require_known_sum(work, group,
                              straus_sums(work, group, known->points, known->list, randomizers, 2),
                              known->list, randomizers);
        }
        return sums;
    }

    // Weighing takes as long for one list as for thousands, so all share a launch.
    const Array own = bit_sums_of(work, group, points, lists, randomizers);
    bit_sums.insert(bit_sums.begin(), &own);
    std::optional<Array> of_known;
    if (known) {
        of_known = bit_sums_of(work, group, known->points, known->list, randomizers);
        bit_sums.push_back(&*of_known);
    }
    Array sums =
        weigh_bit_sums(work, group, concatenate(work, bit_sums), randomizers.security_bits());
    if (known) {
        const auto last = static_cast<std::uint32_t>(sums.rows - 1);
        require_known_sum(work, group, gather(work, sums, {last}), known->list, randomizers);
        sums.rows = last;
    }
    return sums;
}

} // namespace pairwarp
