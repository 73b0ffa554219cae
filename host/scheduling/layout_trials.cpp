#include "scheduling/layout_trials.hpp"

#include "device/layout_timings.hpp"
#include "stages/pairings.hpp"

#include <algorithm>
#include <chrono>

namespace pairwarp {
namespace {

using Clock = std::chrono::steady_clock;

/// The time of one launch, on copies of the generators' pair. The kernels' time hardly depends on
/// their data.
class Trial {
public:
    explicit Trial(Workspace& work)
        : work_(work), g1_(generator(work, Group::g1)), g2_(generator(work, Group::g2)),
          value_(miller_products(work, g1_, g2_, Segments::uniform(1, 1), thread_layout)) {}

    Clock::duration time(const Workload& workload, const Layout& layout) {
        const Indices copies(workload.inputs, 0);
        if (workload.stage == Workload::Stage::final_exponentiation) {
            const Array values = gather(work_, value_, copies);
            return time_after(values, [&] { return final_exponentiation(work_, values, layout); });
        }
        const Array g1 = gather(work_, g1_, copies);
        const Array g2 = gather(work_, g2_, copies);
        Indices sizes(workload.outputs, workload.inputs / workload.outputs);
        std::fill_n(sizes.begin(), workload.inputs % workload.outputs, sizes[0] + 1);
        return time_after(g2, [&] { return group_miller_products(work_, g1, g2, sizes, layout); });
    }

private:
    template <class Stage>
    Clock::duration time_after(const Array& input, const Stage& stage) {
        std::array<std::uint8_t, 1> byte{};
        work_.download(byte, input.buffer);
        const Clock::time_point start = Clock::now();
        work_.download(byte, stage().buffer);
        return Clock::now() - start;
    }

    Workspace& work_;
    Array g1_;
    Array g2_;
    Array value_;
};

} // namespace

std::size_t most_trial_inputs(const DeviceTraits& device, const Curve& curve,
                              const LayoutChoice& layout) {
    const bool is_short =
        can_hold_slots(device) && layout.slot_lanes < resident_slot_lanes(device, curve);
    return is_short ? layout.slot_lanes : SIZE_MAX;
}

void time_new_workloads(Workspace& work) {
    LayoutTimings& timings = *work.layout().timings;
    const std::vector<Workload> workloads =
        timings.take_untimed(most_trial_inputs(work.device(), work.curve(), work.layout()));
    if (workloads.empty()) {
        return;
    }
    Trial trial(work);
    for (const Workload& workload : workloads) {
        std::map<Clock::duration, const Layout*> ranking;
        const double filled =
            static_cast<double>(workload.inputs) / static_cast<double>(work.device().lanes);
        for (const Layout& layout : layouts) {
            if (filled <= layout.timed_limit &&
                (layout != shared_layout || work.layout().slot_lanes > 0)) {
                trial.time({workload.stage, 1, 1}, layout); // a kernel's first launch also loads it
                ranking.emplace(trial.time(workload, layout), &layout);
            }
        }
        timings.record(workload, *ranking.begin()->second);
    }
}

} // namespace pairwarp
