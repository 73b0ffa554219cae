// A proof (A, B, C) of the inputs x_1 to x_n holds if
//
//     e(A, B) e(alpha, -beta) e(IC_0 + x_1 IC_1 + ... + x_n IC_n, -gamma) e(C, -delta) = 1.
//
// All rows share the last three points of G2, so in a batch only e(A, B) costs a row a Miller loop.

#include "pipelines/groth16.hpp"

#include "pairwarp/errors.hpp"
#include "pipelines/combinations.hpp"
#include "pipelines/witness.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

constexpr std::size_t elements_per_proof = 320;

/// Throws unless the key's points are in their subgroups. With one of the four fixed points at
/// infinity its pairing would drop out, and the equation would no longer be Groth16's.
void check_key(const Curve& curve, const Groth16Key& key) {
    Witness witness(curve);
    const auto statuses = [&](Group group, const Cells& cells) {
        return decode_points(witness.workspace(), group, cells, affine_format, Subgroup::check)
            .statuses;
    };
    const auto require_valid = [](Status status, const std::string& name) {
        if (status != Status::valid) {
            throw InvalidPointError(
                "verification key: " + name + ": " + describe(status, Argument::none), {});
        }
    };
    require_valid(statuses(Group::g1, {key.alpha})[0], "vk_alpha_1");
    const std::vector<Status> g2 = statuses(Group::g2, {key.beta, key.gamma, key.delta});
    require_valid(g2[0], "vk_beta_2");
    require_valid(g2[1], "vk_gamma_2");
    require_valid(g2[2], "vk_delta_2");
    const std::vector<Status> ic = statuses(Group::g1, cells_of(key.ic, 0, key.ic.size()));
    for (std::size_t j = 0; j < ic.size(); ++j) {
        if (ic[j] != Status::infinity) {
            require_valid(ic[j], "IC[" + std::to_string(j) + "]");
        }
    }
}

/// Of a valid point of G2 in the "affine" encoding.
Encoded negation(const Curve& curve, Bytes point) {
    Encoded negated(point.begin(), point.end());
    for (std::size_t at = point.size() / 2; at < point.size(); at += curve.field_bytes) {
        const Bytes coefficient = point.subspan(at, curve.field_bytes);
        if (std::ranges::any_of(coefficient, [](std::uint8_t byte) { return byte != 0; })) {
            std::ranges::copy(difference(curve.modulus, coefficient), &negated[at]);
        }
    }
    return negated;
}

/// A key whose points can go into the equation as they are.
struct PreparedKey {
    Cells g1; ///< alpha, and then IC
    Cells g2; ///< -beta, -gamma and -delta

    [[nodiscard]] std::size_t inputs() const { return g1.size() - 2; }
};

class Groth16 {
public:
    Groth16(const ProofCall& call, const Groth16Key& key)
        : call_(call), negated_{negation(call.curve, key.beta), negation(call.curve, key.gamma),
                                negation(call.curve, key.delta)},
          key_{cells_of(key.ic, 0, key.ic.size()), {negated_[0], negated_[1], negated_[2]}},
          canary_key_{Cells(3, call.curve.generators[0]),
                      Cells(3, call.curve.negated_generators[1])},
          minus_two_(difference(call.curve.order, std::array<std::uint8_t, 1>{2})),
          one_(call.curve.order.size()) {
        key_.g1.insert(key_.g1.begin(), key.alpha);
        one_.back() = 1;
    }

    Groth16(const Groth16&) = delete;
    Groth16& operator=(const Groth16&) = delete;

    Verdicts verify(Workspace& work, const Groth16Proofs& proofs, std::size_t begin,
                    std::size_t end) const;

private:
    const ProofCall& call_;
    std::array<Encoded, 3> negated_;
    PreparedKey key_;

    // No valid proof can be made under the caller's key, so the canaries have their own. All its
    // points, and theirs, are generators. The equation is then 1 = 1 + (1 + x) + 1, and x = -2.
    PreparedKey canary_key_;
    Encoded minus_two_;
    Encoded one_;
};

Verdicts Groth16::verify(Workspace& work, const Groth16Proofs& proofs, std::size_t begin,
                         std::size_t end) const {
    Verdicts verdicts(work, end - begin);
    const std::uint32_t rows = verdicts.size();
    const auto column = [&](const Column& given, Bytes valid_canary, Bytes invalid_canary) {
        return verdicts.with_canaries(cells_of(given, begin, end), valid_canary, invalid_canary);
    };
    const auto& [p, q] = call_.curve.generators;
    const Cells inputs = column(proofs.inputs, minus_two_, one_);

    // In G1: each A, each C, the keys, and later each row's sum. In G2: each B, and the keys.
    const Decoded g1 =
        decode_with_known(work, Group::g1, joined(column(proofs.a, p, p), column(proofs.c, p, p)),
                          joined(canary_key_.g1, key_.g1), affine_format);
    const Decoded g2 = decode_with_known(work, Group::g2, column(proofs.b, q, q),
                                         joined(canary_key_.g2, key_.g2), affine_format);
    const auto is_canary = [&](std::size_t row) { return row >= end - begin; };
    const auto alpha = [&](std::size_t row) { return 2 * rows + (is_canary(row) ? 0 : 3); };
    const auto beta = [&](std::size_t row) { return rows + (is_canary(row) ? 0 : 3); };

    Combinations sums;
    for (std::uint32_t row = 0; row < rows; ++row) {
        const std::size_t count = (is_canary(row) ? canary_key_ : key_).inputs();
        verdicts.note(row, g1.statuses[row], Argument::pi_a);
        verdicts.note(row, g2.statuses[row], Argument::pi_b);
        verdicts.note(row, g1.statuses[rows + row], Argument::pi_c);
        verdicts.note(row, scalars_status(call_.curve, inputs[row], count), Argument::inputs);
        sums.begin_sum();
        if (verdicts.is_standing(row)) {
            const Bytes scalars = inputs[row].value_or(Bytes{});
            sums.add(one_, alpha(row) + 1);
            for (std::uint32_t j = 0; j < count; ++j) {
                sums.add(scalars.subspan(j * one_.size(), one_.size()), alpha(row) + 2 + j);
            }
        }
    }

    const Array totals = sums.evaluate(work, g1.values);
    const auto first_total = static_cast<std::uint32_t>(g1.values.rows);
    verdicts.judge(concatenate(work, {&g1.values, &totals}), g2.values, call_.security_bits,
                   [&](std::vector<Term>& terms, std::uint32_t row) {
                       terms.insert(terms.end(), {{row, row},
                                                  {alpha(row), beta(row)},
                                                  {first_total + row, beta(row) + 1},
                                                  {rows + row, beta(row) + 2}});
                   });
    return verdicts;
}

} // namespace

Result verify_groth16(const ProofCall& call, const Groth16Key& key, const Groth16Proofs& proofs) {
    check_key(call.curve, key);
    const Groth16 groth16(call, key);
    Result result = blank_result(proofs.inputs.size());
    const auto run = [&](Workspace& work, std::size_t begin, std::size_t end) {
        groth16.verify(work, proofs, begin, end).copy_to(result, begin);
    };
    const auto weigh = [&](std::size_t) {
        return Weight{1, (key.ic.size() - 1) * Combinations::elements_per_term *
                             call.curve.stored_bytes};
    };
    // The key is on the device too: the pool's spare rows hold its points, and their copies.
    const std::size_t elements = elements_per_proof + 2 * key.ic.size();
    result.device =
        call.scheduler.run({call.curve, result.status.size(), elements, run, weigh}, call.progress);
    return result;
}

} // namespace pairwarp
