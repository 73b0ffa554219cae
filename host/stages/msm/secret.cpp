#include "stages/msm/secret.hpp"

#include "stages/cpu_oracle.hpp"
#include "stages/msm/buckets.hpp"

namespace pairwarp {
namespace {

/// The canary points times the first and the last scalar, summed in one lane.
Encoded known_sum(Workspace& work, Group group, Randomizers& scalars, MsmMethod method) {
    const MsmLists two{{{0, 0}, {1, static_cast<std::uint32_t>(scalars.count() - 1)}}, {2}};
    const Array points = constant_points(work, group, work.curve().canaries[degree(group) - 1]);
    const Array sum = method == MsmMethod::direct
                          ? direct_sums(work, group, points, two, scalars, 2)
                          : bucket_sums(work, group, points, two, scalars);
    return encode_points(work, group, normalize(work, group, sum), affine_format);
}

} // namespace

// A point and its scalar's number travel in one buffer. Were it lost, equal scalars would not go
// unnoticed.
Array direct_sums(Workspace& work, Group group, const Array& points, const MsmLists& lists,
                  const Randomizers& scalars, std::size_t per_lane) {
    Reduction round(lists.sizes, std::min<std::size_t>(per_lane, RANDOMIZED_SEGMENT_LIMIT));
    const Bytes addends(reinterpret_cast<const std::uint8_t*>(lists.addends.data()),
                        lists.addends.size() * sizeof(MsmLists::Addend));
    Array sums = work.allocate_array(round.segments.size(), 3 * degree(group));
    work.launch(kernel_name(group, "randomized_sum"), sums.rows, sums, points, work.upload(addends),
                work.upload(round.segments.offsets()), work.upload(round.segments.order()),
                scalars.seed(), scalars.security_bits());
    return group_sums(work, group, std::move(sums), std::move(round.remaining));
}

Array bucket_sums(Workspace& work, Group group, const Array& points, const MsmLists& lists,
                  Randomizers& scalars) {
    const ScalarForm form{scalars.security_bits(), true};
    const BucketPlan plan(lists, scalars.secret_words(work), form);
    return weigh_bit_sums(work, group, plan.bit_sums(work, group, points), form);
}

Array msm(Workspace& work, Group group, const Array& points, const MsmLists& lists,
          Randomizers& scalars, MsmMethod method) {
    // The real sums are queued first, so that the device has work while the CPU does its own.
    Array sums = method == MsmMethod::buckets
                     ? bucket_sums(work, group, points, lists, scalars)
                     : direct_sums(work, group, points, lists, scalars,
                                   rows_per_lane(lists.addends.size(), work.device().lanes));
    if (work.device().is_gpu && scalars.is_first_use(method, group)) {
        CpuOracle cpu(work.curve());
        const Encoded expected = known_sum(cpu.workspace(), group, scalars, MsmMethod::direct);
        require_known_answer(work, known_sum(work, group, scalars, method), expected);
    }
    return sums;
}

} // namespace pairwarp
