// Groth, "On the Size of Pairing-based Non-interactive Arguments", section 3.2. A proof (A, B, C)
// of the inputs x_1 to x_n holds if
//
//     e(A, B) e(alpha, -beta) e(IC_0 + x_1 IC_1 + ... + x_n IC_n, -gamma) e(C, -delta) = 1.
//
// All rows share the last three points of G2, so in a batch only e(A, B) costs a row a Miller loop.

#include "protocols/groth16/groth16.hpp"

#include "protocols/groth16/key.hpp"

namespace pairwarp {
namespace {

using enum Group;

constexpr std::size_t elements_per_proof = 320;
constexpr std::array<std::uint8_t, 1> one{1};

void state(Equations& equations, const CheckedKey& key, const Groth16Proofs& proofs,
           std::size_t begin, std::size_t end) {
    const auto a = equations.decode<g1>({proofs.a, begin, end}, affine_format);
    const auto b = equations.decode<g2>({proofs.b, begin, end}, affine_format);
    const auto c = equations.decode<g1>({proofs.c, begin, end}, affine_format);
    const ByteRows inputs(proofs.inputs, begin, end);
    const auto alpha = equations.constants<g1>(key.alpha)[0];
    const auto ic = equations.constants<g1>(key.ic.bytes);
    const auto negated = equations.constants<g2>(key.negated_beta_gamma_delta);

    const Curve& curve = equations.curve();
    const std::size_t width = curve.order.size();
    LinearCombinations combinations;
    for (std::uint32_t row = 0; row < equations.rows(); ++row) {
        equations.note(row, Argument::pi_a, allow_infinity(a.status(row)));
        equations.note(row, Argument::pi_b, allow_infinity(b.status(row)));
        equations.note(row, Argument::pi_c, allow_infinity(c.status(row)));
        equations.note(row, Argument::inputs, scalars_status(curve, inputs[row], key.inputs()));
        combinations.start();
        if (equations.is_well_formed(row)) {
            combinations.add(one, ic[0]);
            for (std::size_t j = 0; j < key.inputs(); ++j) {
                combinations.add(inputs.bytes(row).subspan(j * width, width), ic[j + 1]);
            }
        }
    }

    const auto statement = equations.msm(combinations);
    for (const std::uint32_t row : equations.well_formed_rows()) {
        equations.require(row, {e(a[row], b[row]), e(alpha, negated[0]),
                                e(statement[row], negated[1]), e(c[row], negated[2])});
    }
}

} // namespace

Result verify_groth16(const CheckCall& call, const Groth16Key& key, const Groth16Proofs& proofs) {
    const CheckedKey checked = check_key(call.curve, key);
    const auto state_rows = [&](Equations& equations, std::size_t begin, std::size_t end) {
        state(equations, checked, proofs, begin, end);
    };
    const auto weigh = [&](std::size_t) {
        return Weight{1, checked.inputs() * elements_per_public_addend(call.curve) *
                             call.curve.stored_bytes};
    };
    // The key is on the device too: a chunk's spare rows hold its points, and their copies.
    const std::size_t elements = elements_per_proof + 2 * key.ic.size();
    return run_checks(call, {proofs.inputs.size(), elements, state_rows, weigh});
}

} // namespace pairwarp
