#include "operations/powers.hpp"

#include "scheduling/results.hpp"
#include "stages/cpu_oracle.hpp"
#include "stages/pairings.hpp"

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_power = 4 * fp12_elements;

/// A value of GT and one that is not, since the kernel has a way to square each.
struct Canaries {
    Canaries() = default;

    explicit Canaries(const Curve& curve) {
        CpuOracle oracle(curve);
        Workspace& cpu = oracle.workspace();
        const Array miller =
            miller_products(cpu, constant_points(cpu, Group::g1, curve.canaries[0]),
                            constant_points(cpu, Group::g2, curve.canaries[1]),
                            Segments::uniform(1, 1), thread_layout);
        const Array paired = final_exponentiation(cpu, miller);
        const Array both = concatenate(cpu, std::vector{&paired, &miller});
        const Encoded scalar = joined(Encoded(1), canary_scalar(curve));
        values = encode_values(cpu, both);
        scalars = joined(scalar, scalar);
        powers = encode_values(cpu, raise_to(cpu, both, Column(), scalars));
    }

    Encoded values;
    Encoded scalars;
    Encoded powers;
};

} // namespace

Reduced raise_values(const Scheduler& scheduler, const Curve& curve, const Column& values,
                     const Column& scalars, const Progress& progress) {
    Result rows = undecided_result(values.size());
    GrowingMatrix powers(values.size(), curve.value_bytes());
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        const Canaries known = work.device().is_gpu ? Canaries(curve) : Canaries();
        const Decoded bases = decode_values(work, {values, begin, end}, known.values);
        const Array raised = raise_to(work, bases.values, {scalars, begin, end}, known.scalars);
        const std::span results = powers.rows(begin, end);
        require_known_answer(work, encode_values(work, raised, results), known.powers);
        if (bases.statuses == std::vector(end - begin, Status::valid)) {
            require_no_zero(work, results);
        }
        std::ranges::copy(bases.statuses, &rows.status[begin]);
    };
    rows.device =
        scheduler.run({curve, values.size(), elements_per_power, run, {}, false}, progress);
    return {std::move(rows), std::move(powers).finish()};
}

} // namespace pairwarp
