// Each launch and copy in turn is lost or spoiled, in sums, aggregation, blobs and cells.
#include "fake_gpu.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

void sweep(const Call& call) {
    sweep_lost_launches(call);
    sweep_lost_copies(call);
    sweep_wrong_stores(call);
}

/// Scalars below r that have few zeros.
Matrix scalars(std::size_t rows, std::size_t each = 1) {
    Matrix numbers(rows, 32 * each);
    for (std::size_t i = 0; i < numbers.bytes.size(); ++i) {
        numbers.bytes[i] = static_cast<std::uint8_t>(i % 32 == 0 ? 1 : i * i / 7);
    }
    return numbers;
}

Matrix g1_points(const std::string& curve, std::size_t rows) {
    return Engine(curve, {}, options_for("cpu")).g1_mul(scalars(rows).column());
}

/// Constant polynomials, whose proofs are infinity. The first row's last value is wrong.
struct Constants {
    Constants(std::size_t rows, std::size_t each)
        : values(rows, 32 * each), commitments(g1_points("bls12-381", rows)), proofs(rows, 48) {
        const Matrix constants = scalars(rows);
        for (std::size_t i = 0; i < rows * each; ++i) {
            std::ranges::copy(constants.column()[i / each], &values.bytes[32 * i]);
            proofs.bytes[48 * (i / each)] = 0xc0;
        }
        values.bytes[values.width - 1] ^= 1;
    }

    void sweep_rows(const std::function<Result(const ProofVerifier&)>& call) const {
        std::vector<Status> expected(values.rows, Status::valid);
        expected[0] = Status::mismatch;
        CHECK(call(ProofVerifier(64, options_for("cuda"))).status == expected);
        sweep([&](const Options& options) { return answer_of(call(ProofVerifier(64, options))); });
    }

    Matrix values;
    Matrix commitments;
    Matrix proofs;
};

} // namespace

TEST_CASE("sums and multi-scalar sums notice any fault", "[trap]") {
    const std::vector<std::uint64_t> offsets{0, 1, 1, 11, 11 + fake_chunk_rows + 1};
    const Matrix points = g1_points("bn254", offsets.back());
    const Matrix numbers = scalars(offsets.back());
    sweep([&](const Options& options) {
        return Engine("bn254", {}, options).g1_sum(points.column(), offsets).bytes;
    });
    sweep([&](const Options& options) {
        return Engine("bn254", {}, options)
            .g1_msm(numbers.column(), points.column(), offsets)
            .bytes;
    });
}

TEST_CASE("buckets of public scalars notice any fault", "[trap]") {
    const Matrix points = g1_points("bn254", 150);
    const Matrix numbers = scalars(points.rows);
    const Call call = [&](const Options& options) {
        return Engine("bn254", {}, options)
            .g1_msm(numbers.column(), points.column(), {}, false)
            .bytes;
    };
    sweep_lost_launches(call, roomy_fake_gpu);
    sweep_lost_copies(call, roomy_fake_gpu);
}

TEST_CASE("powers in GT notice any fault", "[trap]") {
    const Engine cpu("bn254", {}, options_for("cpu"));
    const Matrix numbers = scalars(5);
    const Matrix values =
        cpu.pairing(g1_points("bn254", 5).column(), cpu.g2_mul(numbers.column()).column());
    sweep([&](const Options& options) {
        return Engine("bn254", {}, options).gt_pow(values.column(), numbers.column()).bytes;
    });
}

TEST_CASE("aggregation notices any fault", "[trap]") {
    const std::vector<std::uint64_t> offsets{0, 3, 7};
    const Matrix points = g1_points("bls12-381", 7);
    const Matrix ids = scalars(7);
    const std::vector<std::int64_t> indices{0, 1, 2, 6, 5, 4, 4};
    sweep([&](const Options& options) {
        return Verifier("min-sig-pop", {}, options)
            .recover({points.column(), offsets}, {ids.column(), offsets})
            .bytes;
    });
    sweep([&](const Options& options) {
        const Verifier verifier("min-pk-pop", {}, options);
        return verifier
            .aggregate_pubkeys(verifier.load_keys(points.column()),
                               {Column::indices(indices), offsets})
            .bytes;
    });
}

TEST_CASE("blobs notice any fault", "[trap]") {
    const Constants rows(2, 4096);
    rows.sweep_rows([&](const ProofVerifier& verifier) {
        return verifier.kzg_blobs(
            {rows.values.column(), rows.commitments.column(), rows.proofs.column()});
    });
}

TEST_CASE("cells notice any fault", "[trap]") {
    const Constants rows(GENERATE(1, 10), 64);
    const std::vector<std::int64_t> indices{5, 5, 127, 0, 1, 2, 3, 4, 5, 6};
    rows.sweep_rows([&](const ProofVerifier& verifier) {
        return verifier.kzg_cells({rows.commitments.column(),
                                   Column::indices(std::span(indices).first(rows.values.rows)),
                                   rows.values.column(), rows.proofs.column()});
    });
}

} // namespace pairwarp::test
