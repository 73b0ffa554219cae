// EIP-7594's verify_cell_kzg_proof_batch, with a verdict for each cell. A cell's points are the
// roots of X^64 - c, and I is the polynomial of lower degree that takes its values there. A proof W
// shows that the polynomial behind C takes them too if C - I(tau) P = (tau^64 - c) W, that is if
//
//     e(C + c W - I(tau) P, -Q) e(W, tau^64 Q) = 1.

#include "protocols/kzg/kzg.hpp"

#include <cstring>

namespace pairwarp {
namespace {

using enum Group;

/// Most of this is for a row that is tested on its own: 66 addends' partial sums.
constexpr std::size_t elements_per_cell = 1700;

/// Its values, their products and their sums. So not even one cell counts as a brief job, which
/// would run on the caller's stack: its sums need more of that than a caller may have.
constexpr std::size_t bytes_per_cell = 3 * std::size_t{32} * CELL_VALUES;

std::optional<std::uint32_t> cell_index(const std::optional<Bytes>& row) {
    std::uint64_t index = 0;
    if (!row || row->size() != sizeof index) {
        return {};
    }
    std::memcpy(&index, row->data(), sizeof index);
    return index < cells_in_extended_blob ? std::optional<std::uint32_t>(index) : std::nullopt;
}

void state(Equations& equations, const KzgCells& rows, std::size_t begin, std::size_t end) {
    const Curve& curve = equations.curve();
    const auto c = equations.decode_once<g1>({rows.commitments, begin, end}, compressed_format);
    const auto w = equations.decode<g1>({rows.proofs, begin, end}, compressed_format);
    const ByteRows indices(rows.cell_indices, begin, end);
    const ByteRows cells(rows.cells, begin, end);
    const ByteRows cell_powers(curve.kzg.cell_powers, curve.order.size());
    const auto minus_q = equations.constants<g2>(curve.negated_generators[1])[0];
    const auto tau_64_q = equations.constants<g2>(curve.kzg.tau_64)[0];

    LinearCombinations combinations(equations.constants<g1>(curve.kzg.negated_powers));
    for (std::uint32_t row = 0; row < equations.rows(); ++row) {
        const std::optional<std::uint32_t> index = cell_index(indices[row]);
        equations.note(row, Argument::commitment, allow_infinity(c.status(row)));
        equations.note(row, Argument::cell_index, index ? Status::valid : Status::bad_encoding);
        equations.note(row, Argument::cell, scalars_status(curve, cells[row], CELL_VALUES));
        equations.note(row, Argument::proof, allow_infinity(w.status(row)));
        combinations.start();
        if (index && equations.is_well_formed(row)) {
            combinations.add(c[row]);
            combinations.add(cell_powers.bytes(*index), w[row]);
            combinations.add(Cell{cells.bytes(row), *index});
        }
    }

    const auto sums = equations.msm(combinations);
    for (const std::uint32_t row : equations.well_formed_rows()) {
        equations.require(row, {e(sums[row], minus_q), e(w[row], tau_64_q)});
    }
}

} // namespace

Result verify_cells(const CheckCall& call, const KzgCells& cells) {
    const auto state_rows = [&](Equations& equations, std::size_t begin, std::size_t end) {
        state(equations, cells, begin, end);
    };
    return run_checks(call, {cells.proofs.size(), elements_per_cell, state_rows,
                             [](std::size_t) { return Weight{1, bytes_per_cell}; }});
}

} // namespace pairwarp
