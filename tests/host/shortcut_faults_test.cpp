// Each launch and copy fails in turn, on the paths that only longer batches take.
#include "column_of_points.hpp"
#include "fake_gpu.hpp"
#include "support/catch.hpp"

#include <set>

namespace pairwarp::test {
namespace {

std::set<std::string> kernels_of(const std::function<void()>& call) {
    std::set<std::string> kernels;
    const FilteredLaunches filter([&](const Launch& launch) {
        kernels.emplace(launch.kernel);
        return Loss::nothing;
    });
    call();
    return kernels;
}

} // namespace

TEST_CASE("a column that is tested on its sums notices any faulty launch or copy", "[trap][long]") {
    // With no non-member, the equations take their sum from the test.
    const ColumnOfPoints column(128, GENERATE(false, true));
    CHECK(kernels_of([&] {
              CHECK(column.check(options_for(roomy_fake_gpu)).status == column.expected);
          }).contains("g1_check_subgroup"));
    const Call call = [&](const Options& options) { return answer_of(column.check(options)); };
    sweep_lost_launches(call, roomy_fake_gpu);
    if (column.has_non_member) {
        sweep_lost_copies(call, roomy_fake_gpu);
        sweep_wrong_stores(call, roomy_fake_gpu);
    }
}

TEST_CASE("a GPU whose sums miss a non-member is noticed, though the rows have none", "[trap]") {
    const ColumnOfPoints column(128, false);
    // The non-member is the last point that is decoded, and becomes the first: a sum's addend is
    // lost.
    const std::size_t size = 2 * find_curve("bls12-381").stored_bytes;
    bool is_done = false;
    const FilteredLaunches filter([&](const Launch& launch) {
        if (launch.kernel == "g1_sum" && !std::exchange(is_done, true)) {
            auto* const points = *static_cast<std::uint8_t* const*>(launch.arguments[2].value);
            std::copy_n(points, size, points + 130 * size);
        }
        return Loss::nothing;
    });
    CHECK_THROWS_WITH(
        column.check(options_for(roomy_fake_gpu)),
        "cuda:1 is faulty: it misjudged a point that is known to lie outside its subgroup");
}

TEST_CASE("deferred hashes notice any faulty launch or copy", "[trap][long]") {
    // Most have a twisted loop. Two share a key and are summed, two rows share one, and some fail.
    const Batch vectors = vector_rows("min-pk-pop");
    const Batch batch = with_rows_at(
        distinct_rows("min-pk-pop", fake_chunk_rows), 3,
        rows_named(vectors, {"swapped on", "swapped back", "negated", "another message"}));
    const auto call = [&](const Options& options) {
        return verify(Verifier("min-pk-pop", {}, options), batch);
    };
    const std::set<std::string> kernels =
        kernels_of([&] { check_verdicts(call(options_for("cuda")), batch); });
    CHECK((kernels.contains("twisted_miller_loop") && kernels.contains("g2_clear_cofactors")));
    const Call answer = [&](const Options& options) { return answer_of(call(options)); };
    sweep_lost_launches(answer);
    sweep_lost_copies(answer);
    sweep_wrong_stores(answer);
}

} // namespace pairwarp::test
