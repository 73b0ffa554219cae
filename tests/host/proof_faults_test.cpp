// Each kernel launch in turn is lost, while proofs and call data are checked.
#include "fake_gpu.hpp"
#include "support/catch.hpp"

#include <algorithm>

namespace pairwarp::test {
namespace {

using Numbers = std::vector<int>;

/// The chunk sizes that take different paths: tested row by row, searched, and two chunks.
std::size_t each_size() {
    return GENERATE(as<std::size_t>(), 1, 14, fake_chunk_rows + 1);
}

/// Small numbers, as scalars and as multiples of the generators.
class Speller {
public:
    Speller(const std::string& curve, const std::string& encoding)
        : engine_(curve, encoding, options_for("cpu")) {}

    [[nodiscard]] Matrix scalars(const Numbers& numbers) const {
        Matrix matrix(numbers.size(), engine_.order().size());
        for (std::size_t row = 0; row < numbers.size(); ++row) {
            std::ranges::copy(scalar(engine_, numbers[row]), &matrix.bytes[row * matrix.width]);
        }
        return matrix;
    }
    [[nodiscard]] Matrix g1(const Numbers& numbers) const {
        return engine_.g1_mul(scalars(numbers).column());
    }
    [[nodiscard]] Matrix g2(const Numbers& numbers) const {
        return engine_.g2_mul(scalars(numbers).column());
    }

private:
    Engine engine_;
};

/// f(0), f(1), ..., f(size - 1).
Numbers each_row(std::size_t size, const std::function<int(int)>& f) {
    Numbers numbers;
    while (numbers.size() < size) {
        numbers.push_back(f(static_cast<int>(numbers.size())));
    }
    return numbers;
}

/// What is added to a row to spoil it. The errors of rows 0 and 1 cancel.
int error(int row) {
    return (row == 0 ? 1 : 0) - (row == 1 ? 1 : 0);
}

void sweep_spoiled_rows(const std::function<Result(const ProofVerifier&)>& call, std::size_t size) {
    std::vector<Status> expected(size, Status::valid);
    std::fill_n(expected.begin(), std::min<std::size_t>(size, 2), Status::mismatch);
    CHECK(call(ProofVerifier(64, options_for("cuda"))).status == expected);
    const Call answer = [&](const Options& options) {
        return answer_of(call(ProofVerifier(64, options)));
    };
    sweep_lost_launches(answer);
    if (size < fake_chunk_rows) {
        sweep_lost_copies(answer);
        sweep_wrong_stores(answer);
    }
}

} // namespace

TEST_CASE("groth16 notices any lost launch", "[trap]") {
    // With alpha = 2, beta = 3, gamma = 5, delta = 1 and IC = (7, 11): a b = 6 + 5 (7 + 11 x) + c.
    const std::size_t size = each_size();
    const Speller spell("bn254", "affine");
    const Matrix alpha = spell.g1({2});
    const Matrix fixed = spell.g2({3, 5, 1});
    const Matrix ic = spell.g1({7, 11});
    const Groth16Key key{"bn254",           alpha.bytes,       fixed.column()[0],
                         fixed.column()[1], fixed.column()[2], ic.column()};

    const Matrix a = spell.g1(Numbers(size, 4));
    const Matrix b = spell.g2(Numbers(size, 9));
    const Matrix c = spell.g1(each_row(size, [](int x) { return 36 - 41 - 55 * x + error(x); }));
    const Matrix inputs = spell.scalars(each_row(size, [](int x) { return x; }));
    sweep_spoiled_rows(
        [&](const ProofVerifier& verifier) {
            return verifier.groth16(key, {a.column(), b.column(), c.column(), inputs.column()});
        },
        size);
}

TEST_CASE("kzg notices any lost launch", "[trap]") {
    // The polynomial is x^2, and tau is 100.
    const std::size_t size = each_size();
    const Speller spell("bls12-381", "zcash");
    const Matrix tau = spell.g2({100});
    const Matrix commitments = spell.g1(Numbers(size, 100 * 100));
    const Matrix zs = spell.scalars(each_row(size, [](int z) { return z; }));
    const Matrix ys = spell.scalars(each_row(size, [](int z) { return z * z + error(z); }));
    const Matrix proofs = spell.g1(each_row(size, [](int z) { return 100 + z; }));
    sweep_spoiled_rows(
        [&](const ProofVerifier& verifier) {
            return verifier.kzg(tau.bytes,
                                {commitments.column(), zs.column(), ys.column(), proofs.column()});
        },
        size);
}

TEST_CASE("a sum of scalars that lost some of them is refused", "[trap]") {
    // These open the polynomial zero, so their equation would hold with any scalars.
    const Speller spell("bls12-381", "zcash");
    const Matrix tau = spell.g2({100});
    const Matrix points = spell.g1(Numbers(14, 0));
    const Matrix scalars = spell.scalars(Numbers(14, 0));
    const FilteredLaunches filter([](const Launch& launch) {
        return launch.kernel == "fr_randomize" ? Loss::first_half : Loss::nothing;
    });
    CHECK_THROWS_WITH(
        ProofVerifier(64, options_for("cuda"))
            .kzg(tau.bytes, {points.column(), scalars.column(), scalars.column(), points.column()}),
        "cuda:0 is faulty: it left a scalar unwritten");
}

TEST_CASE("evm_pairing_check notices any lost launch", "[trap]") {
    const std::size_t size = GENERATE(1, 8);
    const Speller spell("bn254", "evm");
    Table calls;
    for (const int row : each_row(size, [](int i) { return i; })) {
        ByteString call;
        // Row 2 is longer than a chunk.
        for (std::size_t copy = 0; copy < (row == 2 ? fake_chunk_rows : 1); ++copy) {
            for (const Matrix& point : {spell.g1({1}), spell.g2({row + 2}),
                                        spell.g1({error(row) - row - 2}), spell.g2({1})}) {
                call.insert(call.end(), point.bytes.begin(), point.bytes.end());
            }
        }
        calls.push_back(call);
    }
    sweep_spoiled_rows(
        [&](const ProofVerifier& verifier) {
            return verifier.evm_pairing_check("bn254", calls.column());
        },
        size);
}

} // namespace pairwarp::test
