// The products of many rows' equations, each raised to its row's secret scalar.
//
// A term whose points are its own gets a Miller loop, once, and the results are kept: one product
// for each leaf of a few rows. Terms that share a point stay open until a product is asked for,
// since e(P, Q)^a e(R, Q)^b = e([a] P + [b] R, Q) leaves just one loop for all of them.
#pragma once

#include "batch/search.hpp"
#include "stages/msm/msm.hpp"

namespace pairwarp {

/// Leaves, or rows, [first, end).
struct Span {
    std::uint32_t first;
    std::uint32_t end;

    [[nodiscard]] std::uint32_t size() const { return end - first; }
};

class RandomizedRows {
public:
    RandomizedRows(Workspace& work, const EquationRows& equations, std::uint32_t security_bits);

    [[nodiscard]] std::uint32_t leaves() const { return leaves_.size(); }
    [[nodiscard]] Span rows_of(Span leaves) const {
        return {leaves_.offsets()[leaves.first], leaves_.offsets()[leaves.end]};
    }

    /// The product for each span of leaves, before the final exponentiation. If there are canaries,
    /// theirs follow: one pair for each way in which the spans' terms were treated.
    Array products(const std::vector<Span>& nodes);

private:
    struct OpenTerms;

    [[nodiscard]] std::vector<std::optional<Group>> find_summed_groups() const;
    Array multiply_leaves();
    void add_open_terms(std::span<OpenTerms> kinds, Span rows, std::uint32_t node) const;
    void add_canaries(OpenTerms& kind, std::uint32_t first_node) const;
    Array close(std::span<const OpenTerms> kinds, std::size_t nodes);

    Workspace& work_;
    const EquationRows& equations_;
    Randomizers scalars_;
    Segments leaves_;                             ///< their rows
    std::vector<std::optional<Group>> summed_in_; ///< for each term: none if it shares no point
    Array leaf_products_;                         ///< then one for each canary
};

} // namespace pairwarp
