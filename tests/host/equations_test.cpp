// The equation builder refuses the slips by which a protocol could accept a forgery.
#include "batch/equations.hpp"
#include "stages/cpu_oracle.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {

TEST_CASE("a protocol cannot leave a row untested, or use a bad point", "[trap]") {
    const Curve& curve = find_curve("bls12-381");
    CpuOracle cpu(curve);
    Equations equations(cpu.workspace(), 2);
    const Encoded points = joined(curve.generators[0], curve.outsiders[0]);
    const auto p = equations.decode<Group::g1>({points, points.size() / 2}, affine_format);
    const auto minus_p = equations.constants<Group::g1>(curve.negated_generators[0])[0];
    const auto q = equations.constants<Group::g2>(curve.generators[1])[0];
    equations.require(0, {e(p[0], q), e(q, minus_p)});

    SECTION("a bad point") {
        CHECK_THROWS_AS(p[1], std::logic_error);
        CHECK_THROWS_AS(equations.sums(p, {0, 1}, {2}), std::logic_error);
    }
    SECTION("a row with no fault and no equation") {
        CHECK_THROWS_AS(std::move(equations).check(64), std::logic_error);
    }
    SECTION("two equations for one row") {
        equations.require(0, {});
        CHECK_THROWS_AS(std::move(equations).check(64), std::logic_error);
    }
    SECTION("stored points of the other group") {
        CHECK_THROWS_AS(equations.load<Group::g1>({curve, Group::g2}, {}), std::logic_error);
    }
    SECTION("but a row keeps its first fault") {
        equations.note(1, Argument::g1, p.status(1));
        equations.note(1, Argument::g2, Status::bad_length);
        const std::vector<Verdict> verdicts = std::move(equations).check(64);
        CHECK(verdicts[0].status == Status::valid);
        CHECK(
            (verdicts[1].status == Status::not_in_subgroup && verdicts[1].culprit == Argument::g1));
    }
}

} // namespace pairwarp::test
