#include "batch/equations.hpp"

namespace pairwarp {

Equations::Equations(Workspace& work, std::size_t rows)
    : work_(work), g1_(work, Group::g1), g2_(work, Group::g2), verdicts_(rows) {
    required_.reserve(rows);
    offsets_.reserve(rows + 3);
}

const StoredPoints& Equations::of_group(const StoredPoints& stored, Group group) {
    if (stored.group() != group) {
        throw std::logic_error("the stored points lie in the other group");
    }
    return stored;
}

Indices Equations::standing() const {
    Indices found;
    found.reserve(rows());
    for (std::uint32_t row = 0; row < rows(); ++row) {
        if (is_standing(row)) {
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

std::vector<Verdict> Equations::check(std::uint32_t security_bits) && {
    if (required_ != standing()) { // or a row could be valid that was never tested
        throw std::logic_error("a protocol must state one equation for each standing row");
    }
    const bool has_canaries = work_.device().is_gpu;
    if (has_canaries) { // see Curve::canaries
        const auto [first, second] = PointTable::canary_rows;
        append(std::array<Term, 2>{{{first, first}, {second, second}}});
        append(std::array<Term, 2>{{{first, second}, {second, second}}});
    }
    const EquationRows equations{g1_.all(), g2_.all(), std::move(terms_), std::move(offsets_),
                                 has_canaries};
    for (const std::uint32_t failing : failing_rows(work_, equations, security_bits)) {
        verdicts_[required_[failing]].status = Status::mismatch;
    }
    g1_.confirm();
    g2_.confirm();
    return std::move(verdicts_);
}

} // namespace pairwarp
