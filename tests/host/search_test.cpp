// How much the search for bad rows tests, and that its shortcut changes no verdict.
#include "batch.hpp"
#include "device/curve.hpp"
#include "fake_gpu.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

// The fake GPU cuts these into 64 leaves of eight, and samples the first leaf of each eight.
constexpr std::size_t rows = 512;

/// The final exponentiations that it takes to find a bad row at `first`, and every `step` after.
std::size_t tests_to_find(std::size_t first, std::size_t step) {
    const SignedRow bad = rows_named(vector_rows("min-sig-pop"), {"another message"})[0];
    Batch batch = valid_rows("min-sig-pop", rows);
    for (std::size_t row = first; row < rows; row += step) {
        batch[row] = bad;
    }
    std::size_t tests = 0;
    const FilteredLaunches filter([&](const Launch& launch) {
        tests += launch.kernel == "final_exponentiation" ? launch.threads : 0;
        return Loss::nothing;
    });
    check_verdicts(verify(Verifier("min-sig-pop", {}, options_for(roomy_fake_gpu)), batch), batch);
    return tests;
}

} // namespace

TEST_CASE("where failures are dense, the rows are tested without the leaves") {
    CHECK(tests_to_find(0, 2) < rows + 64);
}

TEST_CASE("where they are sparse, most rows are spared their own test") {
    CHECK(tests_to_find(20, 50) < rows / 2); // some are in the sample, and some are not
}

TEST_CASE("a sample that misleads costs only time") {
    CHECK(tests_to_find(0, 64) > rows);
}

TEST_CASE("a sampled leaf that fails must hold a row that does", "[trap]") {
    const SignedRow bad = rows_named(vector_rows("min-sig-pop"), {"another message"})[0];
    Batch batch = valid_rows("min-sig-pop", rows);
    for (std::size_t row = 0; row < rows; row += 64) {
        batch[row] = batch[row + 20] = bad;
    }
    // The exact test's value for row 0 becomes that of row 1, which is valid.
    const std::size_t size = fp12_elements * find_curve("bls12-381").stored_bytes;
    const FilteredLaunches filter([&](const Launch& launch) {
        if (launch.kernel == "gt_verdict" && launch.threads > rows) {
            auto* const values = *static_cast<std::uint8_t* const*>(launch.arguments[2].value);
            std::copy_n(values + size, size, values);
        }
        return Loss::nothing;
    });
    CHECK_THROWS_WITH(verify(Verifier("min-sig-pop", {}, options_for(roomy_fake_gpu)), batch),
                      "cuda:1 is faulty: a group of rows failed, but none of its parts did");
}

} // namespace pairwarp::test
