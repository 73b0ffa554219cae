// The cheapest job whose points are tested on their sums, for sweeps of faults.
#pragma once

#include "batch.hpp"
#include "operations/checks.hpp"

namespace pairwarp::test {

/// Row i claims that e(P_i, Q) is one, which is true of infinity alone. Most rows have that. The
/// first two have opposite points, so they would pass if their sum went missing.
struct ColumnOfPoints {
    ColumnOfPoints(std::size_t rows, bool with_non_member)
        : has_non_member(with_non_member), points(rows, curve.generators[0].size()),
          expected(rows, Status::valid) {
        const auto place = [&](std::size_t row, Bytes point, Status status) {
            std::ranges::copy(point, &points.bytes[row * points.width]);
            expected[row] = status;
        };
        place(0, curve.generators[0], Status::mismatch);
        place(1, curve.negated_generators[0], Status::mismatch);
        if (has_non_member) {
            place(2, curve.non_members[0], Status::not_in_subgroup);
        }
    }

    [[nodiscard]] Result check(const Options& options) const {
        const auto state = [&](Equations& equations, std::size_t begin, std::size_t end) {
            const auto p =
                equations.decode<Group::g1>({points.column(), begin, end}, affine_format);
            const auto q = equations.constants<Group::g2>(curve.generators[1])[0];
            for (std::uint32_t row = 0; row < equations.rows(); ++row) {
                equations.note(row, Argument::g1, allow_infinity(p.status(row)));
                if (equations.is_well_formed(row)) {
                    equations.require(row, {e(p[row], q)});
                }
            }
        };
        return run_checks({Scheduler(options), curve, 64, {}}, {points.rows, 160, state});
    }

    const Curve& curve = find_curve("bls12-381");
    bool has_non_member;
    Matrix points;
    std::vector<Status> expected;
};

} // namespace pairwarp::test
