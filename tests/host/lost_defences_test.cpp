// Kernels that run, and get valid rows right, but have lost a defence against forgeries.
#include "abi.h"
#include "batch.hpp"
#include "column_of_points.hpp"
#include "fake_gpu.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

/// Gives every launch of `kernel` another value for its argument number `position`.
template <class Value>
LaunchFilter replacing(const std::string& kernel, std::size_t position, Value value) {
    return [=, arguments = std::vector<KernelArgument>()](Launch& launch) mutable {
        if (launch.kernel == kernel) {
            arguments.assign(launch.arguments.begin(), launch.arguments.end());
            arguments.at(position) = {&value, sizeof value};
            launch.arguments = arguments;
        }
        return Loss::nothing;
    };
}

LaunchFilter skipping_the_subgroup_check(const std::string& group) {
    return replacing(group + "_decode_rows", 5, std::uint32_t{1});
}

} // namespace

TEST_CASE("verify notices a GPU that takes every point to be in its subgroup", "[trap]") {
    const std::string group = GENERATE("g1", "g2");
    const Verifier verifier("min-pk-pop", {}, options_for("cuda"));
    const FilteredLaunches filter(skipping_the_subgroup_check(group));
    CHECK_THROWS_WITH(
        verify(verifier, valid_rows("min-pk-pop", 1)),
        "cuda:0 is faulty: it misjudged a point that is known to lie outside its subgroup");
}

TEST_CASE("so does an engine, on every curve", "[trap]") {
    const std::string curve = GENERATE(from_range(curves()));
    CAPTURE(curve);
    const PairGroups pairs(curve, {{{2, 3}, {-6, 1}}});
    const Engine engine(curve, {}, options_for("cuda"));
    const auto check = [&] {
        return engine.pairing_check(pairs.g1.column(), pairs.g2.column(), pairs.offsets);
    };
    CHECK(check().all_valid());
    const FilteredLaunches filter(skipping_the_subgroup_check("g2"));
    CHECK_THROWS_AS(check(), DeviceError);
}

TEST_CASE("verify notices a GPU whose scalars do not come from the seed", "[trap]") {
    const auto [kernel, position, rows] = GENERATE(table<std::string, std::size_t, std::size_t>(
        {{"g1_randomized_sum", 6, 20}, {"g2_randomized_sum", 6, 20}, {"randomizer_bits", 2, 130}}));
    CAPTURE(kernel);
    const Verifier verifier("min-pk-pop", {}, options_for(roomy_fake_gpu));
    const Batch batch = distinct_rows("min-pk-pop", rows);
    check_verdicts(verify(verifier, batch), batch);
    const FilteredLaunches filter(replacing(kernel, position, randomizer_seed{}));
    CHECK_THROWS_WITH(verify(verifier, batch), "cuda:1 is faulty: it got a known answer wrong");
}

TEST_CASE("so does a test of sums, though no equation takes its scalars", "[trap]") {
    ColumnOfPoints column(128, false);
    std::ranges::fill(std::span(column.points.bytes).subspan(2 * column.points.width), 0xff);
    const FilteredLaunches filter(replacing("randomizer_bits", 2, randomizer_seed{}));
    CHECK_THROWS_WITH(column.check(options_for(roomy_fake_gpu)),
                      "cuda:1 is faulty: it got a known answer wrong");
}

} // namespace pairwarp::test
