// Each kernel launch in turn is lost, in every kind of call, in one chunk and in several.
#include "abi.h"
#include "batch.hpp"
#include "fake_gpu.hpp"
#include "support/catch.hpp"

#include <cstring>
#include <set>

namespace pairwarp::test {
namespace {

/// Groups that hold, that fail and that are empty, and one that needs two rounds of products.
PairGroups mixed_groups(const std::string& curve) {
    return {curve, {{{2, 3}, {-6, 1}}, {{1, 1}}, {}, PairGroups::Logarithms(10, {1, 2}), {{0, 1}}}};
}

} // namespace

TEST_CASE("verify notices any lost launch", "[trap]") {
    const std::string scheme = GENERATE("min-pk-pop", "min-sig-aug");
    const std::size_t size = scheme == "min-pk-pop" ? 20 : fake_chunk_rows + 2;
    CAPTURE(scheme);
    const Batch vectors = vector_rows(scheme);
    Batch batch = with_rows_at(valid_rows(scheme, size), 2,
                               rows_named(vectors, {"swapped with", "pubkey plus p"}));
    batch.back() = rows_named(vectors, {"signature at infinity"})[0];
    check_verdicts(verify(Verifier(scheme, {}, options_for("cuda")), batch), batch);
    sweep_lost_launches([&](const Options& options) {
        return answer_of(verify(Verifier(scheme, {}, options), batch));
    });
}

TEST_CASE("verify notices any lost launch of a bucket sum", "[trap][long]") {
    // Every term is summed in buckets, in one group or the other, and a plain sum would pass.
    const Batch swapped = rows_named(vector_rows("min-pk-pop"), {"swapped on", "swapped back"});
    Batch batch(128, swapped[0]);
    for (SignedRow& row : batch) {
        row.signature = swapped[1].signature;
    }
    batch.insert(batch.end(), swapped.begin(), swapped.end());
    sweep_lost_launches(
        [&](const Options& options) {
            return answer_of(verify(Verifier("min-pk-pop", {}, options), batch));
        },
        roomy_fake_gpu);
}

TEST_CASE("verify notices a lost launch on tables of lines", "[trap]") {
    // With a bad row in every leaf, all are tested alone, and share the generator of G2.
    const Batch bad = rows_named(vector_rows("min-sig-pop"), {"swapped with"});
    Batch batch = valid_rows("min-sig-pop", 96);
    for (std::size_t row = 0; row < batch.size(); row += 2) {
        batch[row] = bad[0];
    }
    const Verifier verifier("min-sig-pop", {}, options_for(std::string(roomy_fake_gpu)));
    check_verdicts(verify(verifier, batch), batch);
    for (const std::string_view lost : {"line_tables", "miller_loop_on_tables"}) {
        CAPTURE(lost);
        const FilteredLaunches filter([&](const Launch& launch) {
            return launch.kernel == lost ? Loss::everything : Loss::nothing;
        });
        CHECK_THROWS_AS(verify(verifier, batch), DeviceError);
    }
}

TEST_CASE("a key set notices any lost launch, as it is loaded, extended and summed", "[trap]") {
    const Batch rows = distinct_rows("min-sig-pop", 2);
    const std::vector<std::int64_t> indices{0, 0, 1, 0, 2, 1, 0};
    const std::vector<std::uint64_t> offsets{0, 1, 3, 5, 7};
    sweep_lost_launches([&](const Options& options) {
        const Verifier verifier("min-sig-pop", {}, options);
        // All but the first row would hold if their other key went missing.
        const auto check = [&](const KeySet& keys) {
            return answer_of(verifier.fast_aggregate_verify(
                keys, {Column::indices(indices), offsets}, Column::repeated(rows[0].message, 4),
                Column::repeated(rows[0].signature, 4)));
        };
        const Column other_key = Column::repeated(rows[1].pubkey, 1);
        const KeySet two =
            verifier.load_keys(verifier.load_keys(Column::repeated(rows[0].pubkey, 1)), other_key);
        ByteString answers = check(two);
        std::ranges::copy(check(verifier.load_keys(two, other_key)), std::back_inserter(answers));
        return answers;
    });
}

TEST_CASE("pairing_check notices any lost launch", "[trap]") {
    PairGroups pairs = mixed_groups("bls12-381");
    SECTION("in one chunk") {}
    SECTION("with a group that is longer than a chunk") {
        pairs = {"bls12-381", {PairGroups::Logarithms(fake_chunk_rows + 2, {1, 1}), {{0, 0}}}};
    }
    sweep_lost_launches([&](const Options& options) {
        const Result result =
            Engine("bls12-381", {}, options)
                .pairing_check(pairs.g1.column(), pairs.g2.column(), pairs.offsets);
        return answer_of(result);
    });
}

TEST_CASE("pairing_check on points of both widths notices any lost launch", "[trap]") {
    // Uncompressed, the generator of G1 has the bytes of its "affine" encoding.
    const PairGroups pairs("bls12-381", {{{1, 1}}, {{2, 1}}, {{1, 1}, {-1, 1}}});
    const Engine affine("bls12-381", "affine", options_for("cpu"));
    const Matrix uncompressed = affine.g1_mul(Column::repeated(scalar(affine, 1), 1));
    Table g1;
    for (std::size_t row = 0; row < pairs.g1.rows; ++row) {
        g1.push_back(row % 2 == 0 ? uncompressed.column()[0] : pairs.g1.column()[row]);
    }
    const auto check = [&](const Options& options) {
        return Engine("bls12-381", {}, options)
            .pairing_check(g1.column(), pairs.g2.column(), pairs.offsets);
    };
    CHECK(check(options_for("cuda")).status == pairs.verdicts);
    sweep_lost_launches([&](const Options& options) { return answer_of(check(options)); });
}

TEST_CASE("calls that return values in Fp12 notice any lost launch", "[trap]") {
    const PairGroups pairs = mixed_groups("bls12-381");
    const Column g1 = pairs.g1.column();
    const Column g2 = pairs.g2.column();
    const auto engine = [](const Options& options) { return Engine("bls12-381", {}, options); };
    SECTION("multi_pairing") {
        sweep_lost_launches([&](const Options& options) {
            return engine(options).multi_pairing(g1, g2, pairs.offsets, {.exact = true}).bytes;
        });
    }
    SECTION("pairing, in two chunks") {
        const std::size_t rows = fake_chunk_rows + 1;
        sweep_lost_launches([&](const Options& options) {
            return engine(options)
                .pairing(Column::repeated(g1[0], rows), Column::repeated(g2[0], rows))
                .bytes;
        });
    }
    SECTION("miller_loop and final_exponentiation") {
        sweep_lost_launches([&](const Options& options) {
            const Matrix values = engine(options).miller_loop(g1, g2);
            return engine(options).final_exponentiation(values.column()).bytes;
        });
    }
}

TEST_CASE("calls that return points notice any lost launch", "[trap]") {
    const PairGroups pairs("bls12-381", {{{1, 1}, {2, 0}, {3, 2}}});
    const ByteString bytes(32, 0x35);
    const Column rows = Column::repeated(bytes, pairs.g1.rows);
    const auto engine = [](const Options& options) { return Engine("bls12-381", {}, options); };
    SECTION("g1_mul") {
        sweep_lost_launches(
            [&](const Options& options) { return engine(options).g1_mul(rows).bytes; });
    }
    SECTION("g2_mul") {
        sweep_lost_launches([&](const Options& options) {
            return engine(options).g2_mul(rows, pairs.g2.column()).bytes;
        });
    }
    SECTION("hash_to_g1, with a tag that is itself hashed") {
        sweep_lost_launches([&](const Options& options) {
            return engine(options).hash_to_g1(rows, ByteString(300, 't')).bytes;
        });
    }
    SECTION("sample") {
        sweep_lost_launches([&](const Options& options) {
            testing::Sample made = testing::sample(3, "min-pk-basic", 0, options);
            made.pubkeys.bytes.insert(made.pubkeys.bytes.end(), made.signatures.bytes.begin(),
                                      made.signatures.bytes.end());
            return made.pubkeys.bytes;
        });
    }
}

TEST_CASE("a lost copy is noticed, though zeros may spell infinity", "[trap]") {
    const Engine cpu("bn254", {}, options_for("cpu"));
    const PairGroups pairs("bn254", {{{2, 3}}});
    const Column g1 = pairs.g1.column();
    const Column g2 = pairs.g2.column();
    const auto engine = [](const Options& options) { return Engine("bn254", {}, options); };
    SECTION("pairing_check") {
        sweep_lost_copies(
            [&](const Options& on) { return answer_of(engine(on).pairing_check(g1, g2)); });
    }
    SECTION("pairing") {
        sweep_lost_copies([&](const Options& on) { return engine(on).pairing(g1, g2).bytes; });
    }
    SECTION("multiples, of which the last is infinity") {
        Table scalars;
        scalars.push_back(scalar(cpu, 5));
        scalars.push_back(scalar(cpu, 0));
        sweep_lost_copies([&](const Options& on) {
            return engine(on).g1_mul(scalars.column(), Column::repeated(g1[0], 2)).bytes;
        });
    }
    SECTION("a batch under a key set, where a key at infinity would accept a row") {
        const Batch forged = rows_named(vector_rows("min-sig-pop"), {"signature at infinity"});
        const Column signatures = Column::repeated(forged[0].signature, 2);
        const std::vector<std::int64_t> indices{0, 0};
        sweep_lost_copies([&](const Options& on) {
            const Verifier verifier("min-sig-pop", {}, on);
            return answer_of(
                verifier.verify(verifier.load_keys(Column::repeated(forged[0].pubkey, 1)),
                                Column::indices(indices), signatures, signatures));
        });
    }
}

TEST_CASE("every chunk of every call has a new seed, for the bits that were asked for", "[trap]") {
    VerifierOptions suite;
    suite.security_bits = GENERATE(64, 128);
    const Verifier verifier("min-pk-pop", suite, options_for("cuda"));
    const Batch batch = valid_rows("min-pk-pop", 2 * fake_chunk_rows);

    std::set<std::uint64_t> quarters;
    std::set<std::uint32_t> bits;
    const FilteredLaunches filter([&](const Launch& launch) {
        for (std::size_t i = 0; i < launch.arguments.size(); ++i) {
            if (launch.arguments[i].size == sizeof(randomizer_seed)) {
                std::array<std::uint64_t, 4> seed{};
                std::memcpy(seed.data(), launch.arguments[i].value, sizeof seed);
                quarters.insert(seed.begin(), seed.end());
                bits.insert(*static_cast<const std::uint32_t*>(launch.arguments[i + 1].value));
            }
        }
        return Loss::nothing;
    });
    check_verdicts(verify(verifier, batch), batch);
    check_verdicts(verify(verifier, batch), batch);
    CHECK(quarters.size() == 2 * 2 * 4); // calls, chunks and quarters of a seed
    CHECK(bits == std::set{suite.security_bits});
}

} // namespace pairwarp::test
