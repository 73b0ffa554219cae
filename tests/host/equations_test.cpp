// The equation builder refuses the slips by which a protocol could accept a forgery.
#include "batch/equations.hpp"
#include "stages/cpu_oracle.hpp"
#include "support/catch.hpp"

#include <numeric>

namespace pairwarp::test {

// NOLINTBEGIN(bugprone-use-after-move): each section starts afresh, and CHECK's loop runs once

TEST_CASE("a protocol cannot leave a row untested, or use a bad point", "[trap]") {
    const Curve& curve = find_curve("bls12-381");
    CpuOracle cpu(curve);
    Equations equations(cpu.workspace(), 2, 64);
    const Encoded points = joined(curve.generators[0], curve.non_members[0]);
    const auto p = equations.decode<Group::g1>({points, points.size() / 2}, affine_format);
    const auto minus_p = equations.constants<Group::g1>(curve.negated_generators[0])[0];
    const auto q = equations.constants<Group::g2>(curve.generators[1])[0];
    equations.require(0, {e(p[0], q), e(q, minus_p)});

    SECTION("a bad point") {
        CHECK_THROWS_AS(p[1], std::logic_error);
        CHECK_THROWS_AS(equations.sums(p, {0, 1}, {2}), std::logic_error);
    }
    SECTION("a row with no fault and no equation") {
        CHECK_THROWS_AS(std::move(equations).check(), std::logic_error);
    }
    SECTION("two equations for one row") {
        equations.require(0, {});
        CHECK_THROWS_AS(std::move(equations).check(), std::logic_error);
    }
    SECTION("stored points of the other group") {
        CHECK_THROWS_AS(equations.load<Group::g1>({curve, Group::g2}, {}), std::logic_error);
    }
    SECTION("a sum of a point that is deferred") {
        LinearCombinations combinations;
        combinations.start();
        const auto sums = equations.msm(combinations);
        CHECK_THROWS_AS(equations.sums(sums, {0}, {1}), std::logic_error);
        combinations.add(curve.order, sums[0]);
        CHECK_THROWS_AS(equations.msm(combinations), std::logic_error);
    }
    SECTION("a hash to each group, both with their cofactors") {
        Encoded texts(24);
        std::iota(texts.begin(), texts.end(), 0);
        const ByteRows prefixes(Column::repeated({}, texts.size()));
        const auto first = equations.hash<Group::g1>({prefixes, {texts, 1}}, texts);
        const auto second = equations.hash<Group::g2>({prefixes, {texts, 1}}, texts);
        equations.require(1, {e(first[0], second[0])});
        CHECK_THROWS_AS(std::move(equations).check(), std::logic_error);
    }
    SECTION("but a row keeps its first fault") {
        equations.note(1, Argument::g1, p.status(1));
        equations.note(1, Argument::g2, Status::bad_length);
        const std::vector<Verdict> verdicts = std::move(equations).check();
        CHECK(verdicts[0].status == Status::valid);
        CHECK(
            (verdicts[1].status == Status::not_in_subgroup && verdicts[1].culprit == Argument::g1));
    }
}

TEST_CASE("a deferred hash stands for its cleared point, beside terms that have none") {
    const Curve& curve = find_curve("bls12-381");
    CpuOracle cpu(curve);
    Encoded texts(24);
    std::iota(texts.begin(), texts.end(), 0);
    const ByteRows messages(texts, 1);
    const ByteRows prefixes(Column::repeated({}, texts.size()));
    const Encoded cleared = encode_points(
        cpu.workspace(), Group::g2,
        hash_to_group(cpu.workspace(), Group::g2, Messages(prefixes, messages), texts),
        affine_format);

    // Row i claims that e(P, hash i) e(-P, cleared hash i) is one. No two terms share a point.
    Equations equations(cpu.workspace(), texts.size(), 64);
    const auto copies = [&](Bytes point) {
        return equations.decode<Group::g1>(Column::repeated(point, texts.size()), affine_format);
    };
    const auto p = copies(curve.generators[0]);
    const auto minus_p = copies(curve.negated_generators[0]);
    const auto hashes = equations.hash<Group::g2>({prefixes, messages}, texts);
    const auto q = equations.constants<Group::g2>(cleared);
    REQUIRE(is_deferred(hashes[0].row));
    for (std::uint32_t row = 0; row < texts.size(); ++row) {
        equations.require(row, {e(p[row], hashes[row]), e(row == 7 ? p[0] : minus_p[row], q[row])});
    }
    const std::vector<Verdict> verdicts = std::move(equations).check();
    for (std::size_t row = 0; row < verdicts.size(); ++row) {
        CHECK(verdicts[row].status == (row == 7 ? Status::mismatch : Status::valid));
    }
}

TEST_CASE("a column's sum serves only the list that has each point with its own row", "[trap]") {
    const Curve& curve = find_curve("bls12-381");
    CpuOracle cpu(curve);
    constexpr std::uint32_t rows = 128;
    Equations equations(cpu.workspace(), rows, 64);
    const Encoded infinity(curve.generators[0].size());
    const auto p = equations.decode<Group::g1>(Column::repeated(infinity, rows), affine_format);
    const auto generator = equations.constants<Group::g1>(curve.generators[0])[0];
    const auto q = equations.constants<Group::g2>(curve.generators[1])[0];
    for (std::uint32_t row = 0; row < rows; ++row) {
        equations.require(row, {e(row == 9 ? generator : p[row], q)});
    }
    CHECK(std::move(equations).check()[9].status == Status::mismatch);
}

// NOLINTEND(bugprone-use-after-move)

} // namespace pairwarp::test
