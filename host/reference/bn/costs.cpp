#include "reference/bn/costs.hpp"

#include "reference/bn/final_exponentiation.hpp"
#include "reference/bn/optimal_ate.hpp"

namespace pairwarp::reference::bn {
namespace {

class Meter {
public:
    /// Runs `step`, keeps its counts under `name`, and returns its result.
    template <class Step>
    auto operator()(const char* name, Step step) {
        const Counts before = operation_counts();
        auto result = step();
        record(name, before);
        return result;
    }

    std::map<std::string, Counts> costs;

private:
    void record(const char* name, Counts before) {
        Counts& cost = costs[name];
        for (const auto& [operation, total] : operation_counts()) {
            if (total != before[operation]) {
                cost[operation] = total - before[operation];
            }
        }
    }
};

} // namespace

std::map<std::string, Counts> step_costs(const EngineCurve& curve, const Tower& tower,
                                         const Options& options) {
    Meter meter;
    const TwistPoint q{tower.convert(curve.g2.x()), tower.convert(curve.g2.y())};
    meter("fp2_mul", [&] { return q.x * q.y; });
    meter("fp2_sqr", [&] { return square(q.x); });
    meter("fp2_inv", [&] { return inverse(q.x); });

    RunningPoint t(curve, curve.g1, q, options);
    meter("first_doubling", [&] { return t.double_step(); });
    const Line tangent = meter("doubling", [&] { return t.double_step(); });
    const Line chord = meter("addition", [&] { return t.add_step(q); });

    const Fp12 e = meter("pairing", [&] {
        const Fp12 f =
            meter("miller_loop", [&] { return miller_function(curve, curve.g1, q, options); });
        return meter("final_exponentiation",
                     [&] { return final_exponentiation(f, curve.u, options); });
    });
    if (options.hard_part == HardPart::fuentes_castaneda) {
        meter("exact_root", [&] { return exact_root(e, curve, options); });
    }

    meter("fp12_mul", [&] { return e * e; });
    meter("fp12_sqr", [&] { return square(e, options.formulas); });
    meter("fp12_inv", [&] { return inverse(e, options.formulas); });
    meter("frobenius", [&] { return e.frobenius(1); });
    meter("frobenius_2", [&] { return e.frobenius(2); });
    meter("sparse_mul", [&] { return e * tangent; });
    meter("sparser_mul", [&] { return tangent * chord; });
    meter("cyclotomic_sqr", [&] { return cyclotomic_square(e); });
    const Compressed squared =
        meter("compressed_sqr", [&] { return compressed_square(compress(e)); });
    meter("decompress_two", [&] { return decompress({compress(e), squared}); });
    meter("power_by_u", [&] { return cyclotomic_power(e, curve.u, options); });
    return meter.costs;
}

} // namespace pairwarp::reference::bn
