// EIP-4844's verify_kzg_proof. With generators P and Q, a proof W shows that the polynomial behind
// C has the value y at z if e(C - y P, Q) = e(W, tau Q - z Q). With z moved into G1 that is
//
//     e(C, -Q) e(z W - y P, -Q) e(W, tau Q) = 1.
//
// All rows share both points of G2, so in a batch no row has a Miller loop of its own.

#include "protocols/kzg/kzg.hpp"

#include "operations/point_jobs.hpp"
#include "pairwarp/errors.hpp"

namespace pairwarp {
namespace {

using enum Group;

constexpr std::size_t elements_per_opening = 240 + 2 * elements_per_public_addend;

/// Infinity is refused too: it says that tau is zero, and whoever knows tau can prove anything.
Encoded checked_setup(const Curve& curve, Bytes tau_g2) {
    EncodedPoints tau = check_points_here({curve, g2, compressed_format, affine_format},
                                          Column::repeated(tau_g2, 1));
    if (!tau.rows.all_valid()) {
        throw InvalidPointError("tau_g2: " + tau.rows.reason(0), {});
    }
    return std::move(tau.encoded.bytes);
}

void state(Equations& equations, Bytes setup, const KzgOpenings& openings, std::size_t begin,
           std::size_t end) {
    const Curve& curve = equations.curve();
    const auto c = equations.decode<g1>({openings.commitments, begin, end}, compressed_format);
    const auto w = equations.decode<g1>({openings.proofs, begin, end}, compressed_format);
    const ByteRows z(openings.zs, begin, end);
    const ByteRows y(openings.ys, begin, end);
    const auto minus_p = equations.constants<g1>(curve.negated_generators[0])[0];
    const auto minus_q = equations.constants<g2>(curve.negated_generators[1])[0];
    const auto tau_q = equations.constants<g2>(setup)[0];

    LinearCombinations combinations;
    for (std::uint32_t row = 0; row < equations.rows(); ++row) {
        equations.note(row, Argument::commitment, allow_infinity(c.status(row)));
        equations.note(row, Argument::z, scalars_status(curve, z[row], 1));
        equations.note(row, Argument::y, scalars_status(curve, y[row], 1));
        equations.note(row, Argument::proof, allow_infinity(w.status(row)));
        combinations.start();
        if (equations.is_standing(row)) {
            combinations.add(z.bytes(row), w[row]);
            combinations.add(y.bytes(row), minus_p);
        }
    }

    const auto shift = equations.msm(combinations);
    for (const std::uint32_t row : equations.standing()) {
        equations.require(row, {e(c[row], minus_q), e(shift[row], minus_q), e(w[row], tau_q)});
    }
}

} // namespace

Result verify_kzg(const CheckCall& call, Bytes tau_g2, const KzgOpenings& openings) {
    const Encoded setup = checked_setup(call.curve, tau_g2);
    const auto state_rows = [&](Equations& equations, std::size_t begin, std::size_t end) {
        state(equations, setup, openings, begin, end);
    };
    return run_checks(call, {openings.proofs.size(), elements_per_opening, state_rows});
}

} // namespace pairwarp
