// The products of many rows' equations, each raised to its row's randomizer.
//
// A term whose points are its own gets a Miller loop, once, and the results are kept: one product
// for each leaf of a few rows. The other terms share a point, and are summed anew for each product.
#pragma once

#include "batch/summed_terms.hpp"

namespace pairwarp {

class RandomizedRows {
public:
    RandomizedRows(Workspace& work, const EquationRows& equations, Randomizers& randomizers);

    [[nodiscard]] std::uint32_t leaves() const { return leaves_.size(); }
    [[nodiscard]] Span rows_of(Span leaves) const {
        return {leaves_.offsets()[leaves.first], leaves_.offsets()[leaves.end]};
    }

    /// The product for each span of leaves, before the final exponentiation. If there are canaries,
    /// theirs follow: one pair for each way in which the spans' terms were treated.
    Array products(const std::vector<Span>& nodes);

private:
    Array multiply_leaves(Randomizers& randomizers);

    Workspace& work_;
    const EquationRows& equations_;
    Segments leaves_; ///< their rows
    SummedTerms summed_;
    Array leaf_products_; ///< then one for each canary
};

} // namespace pairwarp
