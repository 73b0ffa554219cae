// The calls that write points and GT values.
#include "fixtures.hpp"

namespace {

constexpr std::uint8_t refused = PAIRWARP_STATUS_REFUSED;

struct Groups : Pairs {
    /// Checks that `function` writes `wanted`, and that its three rows are valid.
    template <typename Function, typename... Arguments>
    void check(const Matrix& wanted, Function function, Arguments... arguments) {
        CHECK(function(engine.get(), arguments..., stale(values, wanted.bytes.size()),
                       stale(statuses, 3), &error) == PAIRWARP_OK);
        CHECK(values == wanted.bytes);
        CHECK(statuses == Buffer(3, valid));
    }

    Matrix scalars = pairwarp::testing::sample(3, "ethereum").messages;
};

} // namespace

TEST_CASE("sizes are those of what an engine writes, on each curve and in each encoding") {
    const auto [curve, encoding] = GENERATE(table<std::string, std::string>(
        {{"bls12-381", "zcash"}, {"bls12-381", "evm"}, {"bls12-381", "affine"}, {"bn254", "evm"}}));
    pairwarp_engine* made = nullptr;
    REQUIRE(pairwarp_engine_new(&made, curve.c_str(), encoding.c_str(), &on_cpu, nullptr) ==
            PAIRWARP_OK);
    const std::shared_ptr<pairwarp_engine> engine(made, pairwarp_engine_free);

    const pairwarp::Engine expected(curve, encoding);
    Buffer order;
    CHECK(pairwarp_order(made, stale(order, pairwarp_scalar_size(made)), nullptr) == PAIRWARP_OK);
    REQUIRE(order == expected.order());
    const auto scalars = pairwarp::Column::repeated(order, 1);
    CHECK(pairwarp_g1_size(made) == expected.g1_mul(scalars).width);
    CHECK(pairwarp_g2_size(made) == expected.g2_mul(scalars).width);
}

TEST_CASE("sizes are those of each scheme's points") {
    for (const std::string& scheme : pairwarp::schemes()) {
        const auto verifier = new_verifier(scheme.c_str());
        const pairwarp::testing::Sample sample = pairwarp::testing::sample(1, scheme);
        CHECK(pairwarp_pubkey_size(verifier.get()) == sample.pubkeys.width);
        CHECK(pairwarp_signature_size(verifier.get()) == sample.signatures.width);
    }
}

TEST_CASE_METHOD(Groups, "Keccak-256") {
    CHECK(pairwarp_keccak256(column(g1), stale(values, 3 * 32), &error) == PAIRWARP_OK);
    CHECK(values == pairwarp::keccak256(g1.column()).bytes);
}

TEST_CASE_METHOD(Groups, "multiples and sums") {
    const pairwarp_column points = column(g2);
    check(expected.g1_mul(scalars.column()), pairwarp_g1_mul, column(scalars), nullptr);
    check(expected.g2_mul(scalars.column(), g2.column()), pairwarp_g2_mul, column(scalars),
          &points);
    check(expected.g1_sum(g1.column(), offsets), pairwarp_g1_sum, column(g1), groups, 0U);
    check(expected.g2_msm(scalars.column(), g2.column(), offsets), pairwarp_g2_msm, column(scalars),
          points, groups, 0U);
}

TEST_CASE_METHOD(Groups, "the halves of a pairing, and operations in GT") {
    const Matrix loops = expected.miller_loop(g1.column(), g2.column());
    const Matrix exact = expected.pairing(g1.column(), g2.column(), {.exact = true});
    check(loops, pairwarp_miller_loop, column(g1), column(g2), 0U);
    check(exact, pairwarp_final_exponentiation, column(loops), PAIRWARP_EXACT);
    check(expected.gt_product(exact.column(), offsets), pairwarp_gt_product, column(exact), groups);
    check(expected.gt_pow(exact.column(), scalars.column()), pairwarp_gt_pow, column(exact),
          column(scalars));
}

TEST_CASE_METHOD(Groups, "hashes to the groups") {
    const pairwarp_bytes dst{scalar.data(), scalar.size()};
    CHECK(pairwarp_hash_to_g1(engine.get(), column(scalars), dst, stale(values, 3 * 48), &error) ==
          PAIRWARP_OK);
    CHECK(values == expected.hash_to_g1(scalars.column(), scalar).bytes);
    CHECK(pairwarp_hash_to_g2(engine.get(), column(scalars), dst, stale(values, 3 * 96), &error) ==
          PAIRWARP_OK);
    CHECK(values == expected.hash_to_g2(scalars.column(), scalar).bytes);
    CHECK(pairwarp_hash_to_g2(engine.get(), column(scalars), {nullptr, 1}, stale(values, 3 * 96),
                              &error) == PAIRWARP_ERROR_ARGUMENT);
    CHECK(values == Buffer(3 * 96, 0));
}

TEST_CASE_METHOD(Groups, "a bad point is refused, and there are no sums") {
    const auto sum = [&](const pairwarp_engine* with, unsigned flags) {
        return pairwarp_g1_sum(with, column(g1), groups, flags, stale(values, 2 * 48),
                               stale(statuses, 3), &error);
    };
    // The compressed points with x = 4 are on the curve but outside G1.
    std::fill_n(g1.bytes.begin(), g1.width, 0);
    g1.bytes[0] = 0x80;
    g1.bytes[g1.width - 1] = 4;
    CHECK(sum(engine.get(), PAIRWARP_SKIP_SUBGROUP_CHECKS) == PAIRWARP_OK);

    CHECK(sum(engine.get(), 0) == PAIRWARP_NOT_ALL_VALID);
    CHECK(statuses == Buffer{refused, valid, valid});
    CHECK(values == Buffer(2 * 48, 0));
    CHECK(std::string(error.message) == "row 0: g1: not in the subgroup");

    CHECK(sum(engine.get(), PAIRWARP_EXACT) == PAIRWARP_ERROR_ARGUMENT);
    CHECK(sum(nullptr, 0) == PAIRWARP_ERROR_ARGUMENT);
    CHECK(statuses == Buffer(3, 0));
}

TEST_CASE_METHOD(Groups, "counts that overflow are errors") {
    const std::size_t count = GENERATE(SIZE_MAX, SIZE_MAX / 8 + 1, SIZE_MAX / 48 + 1);
    groups.count = count;
    CHECK(pairwarp_g1_sum(engine.get(), column(g1), groups, 0, stale(values, count * 48 % 256),
                          stale(statuses, 3), &error) == PAIRWARP_ERROR_ARGUMENT);
    CHECK(statuses == Buffer(3, 0));
}
