// The terms of a batch that share a point. They are summed when a product is asked for, since
// e(P, Q)^a e(R, Q)^b = e([a] P + [b] R, Q) leaves just one Miller loop for all of them.
#pragma once

#include "batch/equation_rows.hpp"

#include <map>

namespace pairwarp {

class SummedTerms {
public:
    SummedTerms(Workspace& work, const EquationRows& equations, Randomizers& randomizers);

    /// Of the terms that are not, either all or none have a deferred hash, and none a combination.
    [[nodiscard]] bool is_summed(std::size_t term) const { return summed_in_[term].has_value(); }

    /// For each span of rows, the Miller product of its summed terms, each raised to its row's
    /// randomizer. If there are canaries, theirs follow: one pair for each way in which terms were
    /// summed.
    Array products(const std::vector<Span>& nodes);

private:
    struct Kind;
    struct Sums;
    using Kinds = std::map<Kind, Sums>;

    void add_terms(Kinds& kinds, Span rows, std::uint32_t node) const;
    void add_canaries(const Kind& kind, Sums& sums, std::uint32_t first_node) const;
    Array evaluate(const Kind& kind, const Sums& sums);

    Workspace& work_;
    const EquationRows& equations_;
    Randomizers& randomizers_;
    std::vector<std::optional<Group>> summed_in_; ///< for each term
};

} // namespace pairwarp
