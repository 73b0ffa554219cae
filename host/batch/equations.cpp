#include "batch/equations.hpp"

#include "backends/process.hpp"

namespace pairwarp {

Equations::Equations(Workspace& work, std::size_t rows, std::uint32_t security_bits)
    : work_(work),
      randomizers_(rows + 2, draw_secret<randomizer_seed>(), security_bits), // and canaries
      subgroup_sums_(work, randomizers_), g1_(work, Group::g1, subgroup_sums_),
      g2_(work, Group::g2, subgroup_sums_), verdicts_(rows) {
    required_.reserve(rows);
    offsets_.reserve(rows + 3);
}

void Equations::require_group(const StoredPoints& stored, Group group) {
    if (stored.group() != group) {
        throw std::logic_error("the stored points lie in the other group");
    }
}

Points<Group::g1> Equations::msm(const LinearCombinations& sums) {
    const Combinations& more = sums.sums_;
    Combinations& all = combinations_;
    require_in_table(more.points);
    require_in_table(more.basis);
    if (all.basis.empty()) {
        all.basis = more.basis;
    } else if (!more.basis.empty() && more.basis != all.basis) {
        throw std::logic_error("all the cells of a chunk share one basis");
    }
    all.cells.insert(all.cells.end(), more.cells.begin(), more.cells.end());
    Indices rows;
    for (const std::uint32_t end : std::span(more.offsets).subspan(1)) {
        rows.push_back((all.offsets.size() - 1) | deferred);
        all.offsets.push_back(all.points.size() + end);
    }
    all.points.insert(all.points.end(), more.points.begin(), more.points.end());
    all.scalars.insert(all.scalars.end(), more.scalars.begin(), more.scalars.end());
    return Points<Group::g1>({std::move(rows)});
}

Indices Equations::well_formed_rows() const {
    Indices found;
    found.reserve(rows());
    for (std::uint32_t row = 0; row < rows(); ++row) {
        if (is_well_formed(row)) {
            found.push_back(row);
        }
    }
    return found;
}

void Equations::require(std::uint32_t row, std::span<const Term> product) {
    required_.push_back(row);
    append(product);
}

void Equations::append(std::span<const Term> product) {
    for (const Term term : product) {
        terms_.push_back(term);
    }
    offsets_.push_back(terms_.size());
}

std::vector<Verdict> Equations::check() && {
    if (required_ != well_formed_rows()) { // or a row could be valid that was never tested
        throw std::logic_error("a protocol must state one equation for each well-formed row");
    }
    if (g1_.has_cofactors() && (g2_.has_cofactors() || !combinations_.cells.empty())) {
        throw std::logic_error("deferred points need every point of the curve to lie in G1");
    }
    const bool has_canaries = work_.device().is_gpu;
    if (has_canaries) { // see Curve::canaries
        const auto [first, second] = canary_rows;
        append(std::array<Term, 2>{{{first, first}, {second, second}}});
        append(std::array<Term, 2>{{{first, second}, {second, second}}});
    }
    const EquationRows equations{.g1 = g1_.all(),
                                 .g2 = g2_.all(),
                                 .combinations = combinations_,
                                 .summed_columns = {g1_.summed_columns(), g2_.summed_columns()},
                                 .terms = std::move(terms_),
                                 .offsets = std::move(offsets_),
                                 .has_canaries = has_canaries};
    for (const std::uint32_t failing : failing_rows(work_, equations, randomizers_)) {
        verdicts_[required_[failing]].status = Status::mismatch;
    }
    g1_.confirm();
    g2_.confirm();
    return std::move(verdicts_);
}

} // namespace pairwarp
