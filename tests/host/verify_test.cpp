// The project's vectors, alone and in batches that reach the randomized tree and its search.
#include "backends/registry.hpp"
#include "batch.hpp"
#include "support/catch.hpp"
#include "support/tested_device.hpp"

namespace pairwarp::test {

TEST_CASE("every vector gets its status and its culprit") {
    const std::string scheme = GENERATE("min-pk-basic", "min-pk-aug", "min-pk-pop", "min-sig-basic",
                                        "min-sig-aug", "min-sig-pop");
    CAPTURE(scheme);
    const Verifier verifier(scheme, {}, options_for(tested_device()));
    const Batch signatures = vector_rows(scheme);
    const Result result = verify(verifier, signatures);
    check_verdicts(result, signatures);
    CHECK(result.device.starts_with(tested_device()));
    if (scheme.ends_with("pop")) {
        const Batch proofs = vector_rows(scheme, "pop_verify");
        check_verdicts(pop_verify(verifier, proofs), proofs);
    }
}

TEST_CASE("the search finds the vectors among valid rows") {
    const std::string scheme = GENERATE("min-pk-pop", "min-sig-aug");
    CAPTURE(scheme);
    VerifierOptions suite;
    suite.security_bits = scheme == "min-pk-pop" ? 64 : 128;

    // Dense failures in the middle, and lone ones at each end. Some nodes hold at every level.
    const Batch vectors = vector_rows(scheme);
    const Batch lone = rows_named(vectors, {"another message"});
    Batch batch = with_rows_at(valid_rows(scheme, 300), 131, vectors);
    batch.front() = batch.back() = lone[0];
    check_verdicts(verify(Verifier(scheme, suite, options_for(tested_device())), batch), batch);
}

TEST_CASE("the other layouts find the same rows") {
    Options options = options_for(tested_device());
    options.layout = GENERATE("warp", "tile", "shared");
    CAPTURE(options.layout);
    const Batch batch = with_rows_at(
        valid_rows("min-sig-pop", 31), 8,
        rows_named(vector_rows("min-sig-pop"), {"swapped with", "signature at infinity"}));
    check_verdicts(verify(Verifier("min-sig-pop", {}, options), batch), batch);
}

TEST_CASE("a batch may be all valid, all invalid, all malformed, or empty") {
    const Batch vectors = vector_rows("min-sig-pop");
    const Verifier verifier("min-sig-pop", {}, options_for(tested_device()));
    for (const Batch& batch :
         {valid_rows("min-sig-pop", 33), Batch(31, rows_named(vectors, {"by another key"})[0]),
          rows_named(vectors, {"off the curve"}), Batch()}) {
        check_verdicts(verify(verifier, batch), batch);
    }
}

TEST_CASE("an exception from Progress cancels a call, and the object works on") {
    struct Enough : std::exception {};
    const Progress cancel = [](std::size_t, std::size_t) { throw Enough(); };
    Options options = options_for(tested_device());
    options.threads = 2;
    options.max_memory = 200'000; // many chunks, most of which never start

    const Verifier verifier("min-sig-basic", {}, options);
    CHECK_THROWS_AS(verify(verifier, valid_rows("min-sig-basic", 2000), cancel), Enough);
    const Batch batch = rows_named(vector_rows("min-sig-basic"), {"valid, 8", "negated"});
    check_verdicts(verify(verifier, batch), batch);

    const Engine engine("bls12-381", {}, options);
    const PairGroups pairs("bls12-381", {{{2, 3}, {-6, 1}}, {{2, 3}}});
    CHECK_THROWS_AS(engine.pairing(Column::repeated(pairs.g1.column()[0], 2000),
                                   Column::repeated(pairs.g2.column()[0], 2000), {}, cancel),
                    Enough);
    CHECK(engine.pairing_check(pairs.g1.column(), pairs.g2.column(), pairs.offsets).status ==
          pairs.verdicts);
}

// scripts/other-cpus.sh knows the answer for each CPU that it emulates.
TEST_CASE("\"cpu\" is the tested path", "[.choice]") {
    CHECK(open_device("cpu", product_modules())->traits().id == tested_device());
}

} // namespace pairwarp::test
