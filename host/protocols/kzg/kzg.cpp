// EIP-4844's verify_kzg_proof. With generators P and Q, a proof W shows that the polynomial behind
// C has the value y at z if e(C - y P, Q) = e(W, tau Q - z Q). With z moved into G1 that is
//
//     e(C, -Q) e(z W - y P, -Q) e(W, tau Q) = 1.
//
// For a blob, z is a hash of it and of C, and y is its polynomial's value there.
//
// All rows share both points of G2, so in a batch no row has a Miller loop of its own.

#include "protocols/kzg/kzg.hpp"

#include "operations/point_jobs.hpp"
#include "pairwarp/errors.hpp"

namespace pairwarp {
namespace {

using enum Group;

std::size_t elements_per_opening(const Curve& curve) {
    return 176 + 2 * elements_per_public_addend(curve);
}

/// A blob counts for this many rows, which keeps a CPU's chunk to some megabytes.
constexpr std::size_t rows_per_blob = 16;

/// Infinity is refused too: it says that tau is zero, and whoever knows tau can prove anything.
Encoded checked_setup(const Curve& curve, std::optional<Bytes> tau_g2) {
    if (!tau_g2) {
        return curve.kzg.tau;
    }
    EncodedPoints tau = check_points_here({curve, g2, compressed_format, affine_format},
                                          Column::repeated(*tau_g2, 1));
    if (!tau.rows.all_valid()) {
        throw InvalidPointError("tau_g2: " + tau.rows.reason(0), {});
    }
    return std::move(tau.encoded.bytes);
}

/// The points of a chunk's rows.
struct Commitments {
    Commitments(Equations& equations, const Column& commitments, const Column& proofs,
                std::size_t begin, std::size_t end)
        : c(equations.decode<g1>({commitments, begin, end}, compressed_format)),
          w(equations.decode<g1>({proofs, begin, end}, compressed_format)) {}

    Points<g1> c;
    Points<g1> w;
};

/// `z_and_y` has those two for each well-formed row.
void require_openings(Equations& equations, Bytes setup, const Commitments& points,
                      const PublicScalars& z_and_y) {
    const Curve& curve = equations.curve();
    const auto minus_p = equations.constants<g1>(curve.negated_generators[0])[0];
    const auto minus_q = equations.constants<g2>(curve.negated_generators[1])[0];
    const auto tau_q = equations.constants<g2>(setup)[0];
    const auto& [c, w] = points;
    const Indices rows = equations.well_formed_rows();

    LinearCombinations combinations;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        combinations.start();
        combinations.add(z_and_y[2 * i], w[rows[i]]);
        combinations.add(z_and_y[2 * i + 1], minus_p);
    }
    const auto shift = equations.msm(combinations);
    for (std::size_t i = 0; const std::uint32_t row : rows) {
        equations.require(row, {e(c[row], minus_q), e(shift[i++], minus_q), e(w[row], tau_q)});
    }
}

void state(Equations& equations, Bytes setup, const KzgOpenings& openings, std::size_t begin,
           std::size_t end) {
    const Commitments points(equations, openings.commitments, openings.proofs, begin, end);
    const ByteRows z(openings.zs, begin, end);
    const ByteRows y(openings.ys, begin, end);
    PublicScalars z_and_y;
    for (std::uint32_t row = 0; row < equations.rows(); ++row) {
        equations.note(row, Argument::commitment, allow_infinity(points.c.status(row)));
        equations.note(row, Argument::z, scalars_status(equations.curve(), z[row], 1));
        equations.note(row, Argument::y, scalars_status(equations.curve(), y[row], 1));
        equations.note(row, Argument::proof, allow_infinity(points.w.status(row)));
        if (equations.is_well_formed(row)) {
            z_and_y.insert(z_and_y.end(), {z.bytes(row), y.bytes(row)});
        }
    }
    require_openings(equations, setup, points, z_and_y);
}

void state(Equations& equations, const KzgBlobs& rows, std::size_t begin, std::size_t end) {
    const Curve& curve = equations.curve();
    const Commitments points(equations, rows.commitments, rows.proofs, begin, end);
    const ByteRows blobs(rows.blobs, begin, end);
    std::vector<Blob> well_formed;
    for (std::uint32_t row = 0; row < equations.rows(); ++row) {
        equations.note(row, Argument::blob, scalars_status(curve, blobs[row], blob_values));
        equations.note(row, Argument::commitment, allow_infinity(points.c.status(row)));
        equations.note(row, Argument::proof, allow_infinity(points.w.status(row)));
        if (equations.is_well_formed(row)) {
            well_formed.push_back({blobs.bytes(row), rows.commitments[begin + row]});
        }
    }
    const Bytes opened = equations.keep(equations.open(std::move(well_formed)));
    require_openings(equations, curve.kzg.tau, points, each_scalar(curve, opened));
}

} // namespace

Result verify_kzg(const CheckCall& call, std::optional<Bytes> tau_g2, const KzgOpenings& openings) {
    const Encoded setup = checked_setup(call.curve, tau_g2);
    const auto state_rows = [&](Equations& equations, std::size_t begin, std::size_t end) {
        state(equations, setup, openings, begin, end);
    };
    return run_checks(call, {openings.proofs.size(), elements_per_opening(call.curve), state_rows});
}

Result verify_blobs(const CheckCall& call, const KzgBlobs& blobs) {
    const auto state_rows = [&](Equations& equations, std::size_t begin, std::size_t end) {
        state(equations, blobs, begin, end);
    };
    const std::size_t elements = elements_per_opening(call.curve) + TRANSCRIPT_SCALARS;
    return run_checks(call, {blobs.proofs.size(), divide_up(elements, rows_per_blob), state_rows,
                             [](std::size_t) { return Weight{rows_per_blob, 0}; }});
}

} // namespace pairwarp
