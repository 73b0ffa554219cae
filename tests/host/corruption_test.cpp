// Each launch in turn stores wrong values, under the emulator. That is never read as a verdict: not
// as a false "valid", and not as a false "mismatch" either.
#include "column_of_points.hpp"
#include "emulated.hpp"

namespace pairwarp::test {

TEST_CASE_METHOD(Emulated, "verify, with corrupt stores", "[.corrupt-stores][trap]") {
    // The first is tested row by row, and the second as a batch.
    const auto [scheme, size] =
        GENERATE(table<std::string, std::size_t>({{"min-pk-pop", 2}, {"min-sig-pop", 31}}));
    CAPTURE(scheme);
    const Batch batch = valid_rows(scheme, size);
    sweep_faults("corrupt_stores", [&, name = scheme](const Options& options) {
        return verify(Verifier(name, {}, options), batch);
    });
}

TEST_CASE_METHOD(Emulated, "a test of sums, with corrupt stores", "[.corrupt-stores][trap]") {
    // These make two chunks, each with twice as many points as the emulator has lanes.
    const ColumnOfPoints column(1024, true);
    const auto call = [&](const Options& options) { return column.check(options); };
    sweep_faults("corrupt_stores", call, "*check_subgroup", 3);
}

TEST_CASE_METHOD(Emulated, "a key set, with corrupt stores", "[.corrupt-stores][trap]") {
    const SignedRow row = valid_rows("min-pk-pop", 1)[0];
    const std::vector<std::int64_t> indices{0};
    const std::vector<std::uint64_t> offsets{0, 1};
    sweep_faults("corrupt_stores", [&](const Options& options) {
        const Verifier verifier("min-pk-pop", {}, options);
        return verifier.fast_aggregate_verify(verifier.load_keys(Column::repeated(row.pubkey, 1)),
                                              {Column::indices(indices), offsets},
                                              Column::repeated(row.message, 1),
                                              Column::repeated(row.signature, 1));
    });
}

TEST_CASE_METHOD(Emulated, "products and proofs, with corrupt stores", "[.corrupt-stores][trap]") {
    const Engine cpu("bn254", "affine", options_for("cpu"));
    const auto multiples = [&](auto multiply, std::initializer_list<int> logarithms) {
        Table scalars;
        for (const int logarithm : logarithms) {
            scalars.push_back(scalar(cpu, logarithm));
        }
        return (cpu.*multiply)(scalars.column(), {}, {});
    };
    // With the input x = 300, this proof holds: 4 * 9 = 2 * 3 + 5 (7 + 11 x) + c.
    const Matrix g1 = multiples(&Engine::g1_mul, {2, 4, -5 - 55 * 300});
    const Matrix g2 = multiples(&Engine::g2_mul, {3, 5, 1, 9});
    const Matrix ic = multiples(&Engine::g1_mul, {7, 11});
    std::size_t rows = 1;
    const auto copies = [&](const Matrix& points, int row) {
        return Column::repeated(points.column()[row], rows);
    };
    SECTION("groth16") {
        const ByteString input = scalar(cpu, 300);
        const Groth16Key key{"bn254",        g1.column()[0], g2.column()[0],
                             g2.column()[1], g2.column()[2], ic.column()};
        const auto call = [&](const Options& options) {
            return ProofVerifier(64, options)
                .groth16(key, {copies(g1, 1), copies(g2, 3), copies(g1, 2),
                               Column::repeated(input, rows)});
        };
        REQUIRE(call(options_for("cpu")).all_valid());
        sweep_faults("corrupt_stores", call);
        rows = 31; // a batch, which sums its inputs in Fr
        sweep_faults("corrupt_stores", call, "*_fr_*", 3);
    }
    SECTION("pairing_check") {
        const PairGroups pairs("bn254", {{{5, 7}, {-35, 1}}, {{3, 1}}});
        sweep_faults("corrupt_stores", [&](const Options& options) {
            return Engine("bn254", {}, options)
                .pairing_check(pairs.g1.column(), pairs.g2.column(), pairs.offsets);
        });
    }
}

} // namespace pairwarp::test
