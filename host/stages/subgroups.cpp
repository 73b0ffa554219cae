#include "stages/subgroups.hpp"

#include "stages/cpu_oracle.hpp"

namespace pairwarp {
namespace {

/// The canaries take the first randomizers, and the non-member the last of those.
constexpr std::uint32_t canary_count = 3;

constexpr std::string_view misjudged =
    "it misjudged a point that is known to lie outside its subgroup";

Buffer start_checks(Workspace& work, Group group, const Array& points) {
    Buffer codes = work.allocate(points.rows);
    work.launch(kernel_name(group, "check_subgroup"), points.rows, codes, points,
                static_cast<std::uint32_t>(points.elements / degree(group)));
    return codes;
}

/// Throws DeviceError unless the statuses end with these, and then drops them.
void take_canaries(const Workspace& work, std::vector<Status>& statuses,
                   const std::vector<bool>& are_outside) {
    const std::size_t first = statuses.size() - are_outside.size();
    for (std::size_t i = 0; i < are_outside.size(); ++i) {
        if (statuses[first + i] != (are_outside[i] ? Status::not_in_subgroup : Status::valid)) {
            work.report_fault(are_outside[i] ? misjudged
                                             : "it refused a point that is known to be valid");
        }
    }
    statuses.resize(first);
}

} // namespace

Encoded subgroup_canaries(const Workspace& work, Group group) {
    return work.device().is_gpu
               ? joined(canary_points(work, group), work.curve().non_members[degree(group) - 1])
               : Encoded{};
}

Indices find_non_members(Workspace& work, Group group, const Array& points) {
    std::vector<Status> statuses =
        work.download_statuses(start_checks(work, group, points), points.rows);
    if (work.device().is_gpu) {
        take_canaries(work, statuses, {false, false, true});
    }
    Indices non_members;
    for (std::uint32_t i = 0; i < statuses.size(); ++i) {
        if (statuses[i] != Status::valid) {
            non_members.push_back(i);
        }
    }
    return non_members;
}

// The sums need a test each, and a GPU tests one point in each lane as soon as it tests one sum.
bool SubgroupSums::pay_for(Group group, std::size_t count) const {
    return work_.curve().has_batch_check && !work_.curve().non_members[degree(group) - 1].empty() &&
           count >= 2 * std::max<std::size_t>(randomizers_.security_bits(), work_.device().lanes);
}

void SubgroupSums::prepare(std::size_t count) {
    randomizers_.extend_to(count);
    randomizers_.secret_words(work_);
}

const BucketPlan& SubgroupSums::plan_for(std::uint32_t count) {
    if (!plans_.contains(count)) {
        prepare(count);
        MsmLists lists;
        lists.addends.reserve(count + canary_count);
        const auto add_list = [&](std::uint32_t first, std::uint32_t size) {
            lists.start();
            for (std::uint32_t i = 0; i < size; ++i) {
                lists.add({first + i, i});
            }
        };
        add_list(0, count);
        if (work_.device().is_gpu) {
            add_list(count, canary_count);
        }
        plans_.try_emplace(count, lists, randomizers_.secret_words(work_),
                           randomizers_.security_bits());
    }
    return plans_.at(count);
}

SubgroupSums::Test SubgroupSums::start(Group group, const Array& points, std::uint32_t count) {
    const std::uint32_t bits = randomizers_.security_bits();
    Array bit_sums = plan_for(count).bit_sums(work_, group, points);

    std::vector<bool> has_non_member; // of as many of the canaries' sums as fill the last warp
    if (work_.device().is_gpu) {
        const std::uint32_t randomizer =
            randomizers_.secret_words(work_)[(canary_count - 1) * bits / 32];
        for (std::uint32_t bit = 0; bit < WARP_LANES - 1; ++bit) {
            has_non_member.push_back((randomizer >> bit) % 2 == 1);
        }
    }
    bit_sums.rows = bits + 1 + has_non_member.size();
    const auto codes = std::make_shared<Buffer>(start_checks(work_, group, bit_sums));
    const auto passes = [&work = work_, codes, sums = bit_sums.rows, has_non_member] {
        std::vector<Status> statuses = work.download_statuses(*codes, sums);
        take_canaries(work, statuses, has_non_member);
        return std::ranges::all_of(statuses, [](Status status) { return status == Status::valid; });
    };
    bit_sums.rows = bits + 1;
    return {std::move(bit_sums), passes};
}

} // namespace pairwarp
