// Ways in which a batch check could come to accept a forgery. The kernels' tests have more, under
// the same tag, and the sweeps of faults have the rest.
#include "batch.hpp"
#include "support/catch.hpp"
#include "support/tested_device.hpp"

namespace pairwarp::test {
namespace {

/// Wider than any device tests row by row, so that the rows are multiplied together.
constexpr std::size_t randomized_size = 48;

/// Verifies rows side by side among valid ones, with keys in G1 and in G2.
void check_among_valid(const std::function<Batch(const Batch& vectors)>& choose) {
    for (const std::string scheme : {"min-pk-pop", "min-sig-pop"}) {
        CAPTURE(scheme);
        const Batch rows = choose(vector_rows(scheme));
        const Batch batch =
            with_rows_at(distinct_rows(scheme, randomized_size + rows.size()), 0, rows);
        check_verdicts(verify(Verifier(scheme, {}, options_for(tested_device())), batch), batch);
    }
}

} // namespace

TEST_CASE("errors that cancel in a plain sum are both found", "[trap]") {
    // No other row fails: one that did would send the search down to these.
    check_among_valid([](const Batch& vectors) {
        return rows_named(vectors, {"swapped with", "an error that", "swapped on", "swapped back"});
    });
}

TEST_CASE("errors that cancel in buckets are both found", "[trap]") {
    const std::string scheme = GENERATE("min-pk-pop", "min-sig-pop");
    CAPTURE(scheme);
    // All the rows share a message, so no term of any has a Miller loop to itself.
    const Batch swapped = rows_named(vector_rows(scheme), {"swapped on", "swapped back"});
    SignedRow valid = swapped[0];
    valid.signature = swapped[1].signature;
    valid.status = Status::valid;
    const Batch batch = with_rows_at(Batch(130, valid), 70, swapped);
    check_verdicts(verify(Verifier(scheme, {}, options_for(tested_device())), batch), batch);
}

TEST_CASE("sums at infinity, cancelling keys and equal rows hide no invalid row", "[trap]") {
    check_among_valid([](const Batch& vectors) {
        // Whole nodes of signatures at infinity, in one batch inversion with the others.
        Batch rows(16, rows_named(vectors, {"signature at infinity"})[0]);
        for (const SignedRow& row : rows_named(vectors, {"valid, a shared", "a key that cancels",
                                                         "the same row", "negated", "negated"})) {
            rows.push_back(row);
        }
        return rows;
    });
}

TEST_CASE("a point outside the subgroup is refused in a batch", "[trap]") {
    check_among_valid(
        [](const Batch& vectors) { return rows_named(vectors, {"of order", "by another key"}); });
}

TEST_CASE("a key at infinity is refused, though its equation holds", "[trap]") {
    check_among_valid([](const Batch& vectors) {
        return rows_named(vectors, {"pubkey at infinity", "negated"});
    });
}

TEST_CASE("a product of one, or of infinities, hides no other group", "[trap]") {
    const std::string curve = GENERATE(from_range(curves()));
    CAPTURE(curve);
    const PairGroups pairs(curve, {{{0, 1}}, {{1, 1}}, {}, {{2, 3}, {-6, 1}}, {{1, 0}, {1, 2}}});
    const Engine engine(curve, {}, options_for(tested_device()));
    CHECK(engine.pairing_check(pairs.g1.column(), pairs.g2.column(), pairs.offsets).status ==
          pairs.verdicts);
}

} // namespace pairwarp::test
