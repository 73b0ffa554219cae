// With generators P and Q, a proof W shows that the polynomial behind C has the value y at z if
// e(C - y P, Q) = e(W, tau Q - z Q). With z moved into G1 that is
//
//     e(C, -Q) e(z W - y P, -Q) e(W, tau Q) = 1.
//
// All rows share both points of G2, so in a batch no row has a Miller loop of its own.

#include "pipelines/kzg.hpp"

#include "pairwarp/errors.hpp"
#include "pipelines/combinations.hpp"
#include "pipelines/witness.hpp"

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_opening = 240 + 2 * Combinations::elements_per_term;

/// Infinity is refused too: it says that tau is zero, and whoever knows tau can prove anything.
void check_setup(const Curve& curve, Bytes tau_g2) {
    Witness witness(curve);
    const Status status =
        decode_points(witness.workspace(), Group::g2, {tau_g2}, compressed_format, Subgroup::check)
            .statuses[0];
    if (status != Status::valid) {
        throw InvalidPointError("tau_g2: " + describe(status, Argument::none), {});
    }
}

Verdicts verify_chunk(Workspace& work, const ProofCall& call, const Generators& generators,
                      Bytes tau_g2, const KzgOpenings& openings, std::size_t begin,
                      std::size_t end) {
    Verdicts verdicts(work, end - begin);
    const std::uint32_t rows = verdicts.size();
    const auto column = [&](const Column& given, Bytes valid_canary, Bytes invalid_canary) {
        return verdicts.with_canaries(cells_of(given, begin, end), valid_canary, invalid_canary);
    };
    // The canaries have their own setup, with tau = 1. For C = -P and W = P, z must be y + 2.
    const Encoded z(call.curve.order.size(), 0x1a);
    const Encoded y = difference(z, std::array<std::uint8_t, 1>{2});
    const auto& [p, minus_p, q, minus_q] = generators;
    const Cells zs = column(openings.zs, z, z);
    const Cells ys = column(openings.ys, y, z);

    // In G1: each C, each W, -P, and later each row's z W - y P.
    const Decoded g1 = decode_with_known(
        work, Group::g1,
        joined(column(openings.commitments, minus_p, minus_p), column(openings.proofs, p, p)),
        {minus_p}, compressed_format);
    const Decoded g2 =
        decode_with_known(work, Group::g2, {}, {minus_q, tau_g2, q}, compressed_format);

    Combinations sums;
    for (std::uint32_t row = 0; row < rows; ++row) {
        verdicts.note(row, g1.statuses[row], Argument::commitment);
        verdicts.note(row, scalars_status(call.curve, zs[row], 1), Argument::z);
        verdicts.note(row, scalars_status(call.curve, ys[row], 1), Argument::y);
        verdicts.note(row, g1.statuses[rows + row], Argument::proof);
        sums.begin_sum();
        if (verdicts.is_standing(row)) {
            sums.add(zs[row].value_or(Bytes{}), rows + row);
            sums.add(ys[row].value_or(Bytes{}), 2 * rows);
        }
    }

    const Array totals = sums.evaluate(work, g1.values);
    const auto first_total = static_cast<std::uint32_t>(g1.values.rows);
    verdicts.judge(concatenate(work, {&g1.values, &totals}), g2.values, call.security_bits,
                   [&](std::vector<Term>& terms, std::uint32_t row) {
                       const std::uint32_t tau = row < end - begin ? 1 : 2;
                       terms.insert(terms.end(),
                                    {{row, 0}, {first_total + row, 0}, {rows + row, tau}});
                   });
    return verdicts;
}

} // namespace

Result verify_kzg(const ProofCall& call, Bytes tau_g2, const KzgOpenings& openings) {
    check_setup(call.curve, tau_g2);
    const Generators generators(call.curve, compressed_format);
    Result result = blank_result(openings.proofs.size());
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        verify_chunk(work, call, generators, tau_g2, openings, begin, end).copy_to(result, begin);
    };
    result.device = call.scheduler.run(
        {call.curve, result.status.size(), elements_per_opening, run}, call.progress);
    return result;
}

} // namespace pairwarp
