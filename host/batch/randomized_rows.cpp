#include "batch/randomized_rows.hpp"

#include "stages/pairings.hpp"

namespace pairwarp {

RandomizedRows::RandomizedRows(Workspace& work, const EquationRows& equations,
                               Randomizers& randomizers)
    : work_(work), equations_(equations),
      leaves_(Segments::spread(equations.rows(), work.device().lanes, equations.canaries())),
      summed_(work, equations, randomizers), leaf_products_(multiply_leaves(randomizers)) {}

Array RandomizedRows::multiply_leaves(Randomizers& randomizers) {
    Segments leaves = leaves_;
    leaves.append(equations_.canaries(), 1);
    MsmLists alone;
    Indices partners;
    alone.addends.reserve(equations_.offsets.size() + 2);
    partners.reserve(equations_.offsets.size() + 2);
    Cofactor cofactor = Cofactor::clear; // the canaries hold either way
    Indices sizes(leaves.size());
    for (std::uint32_t leaf = 0, row = 0; leaf < leaves.size(); ++leaf) {
        for (; row < leaves.offsets()[leaf + 1]; ++row) {
            for (std::uint32_t i = equations_.offsets[row]; i < equations_.offsets[row + 1]; ++i) {
                if (const Term term = equations_.terms[i]; !summed_.is_summed(i)) {
                    alone.addends.push_back({term.g1, row});
                    partners.push_back(number_of(term.g2));
                    cofactor = is_deferred(term.g2) ? Cofactor::keep : cofactor;
                    ++sizes[leaf];
                }
            }
        }
    }
    alone.sizes.assign(partners.size(), 1);

    // With the randomizers at hand, the host can plan buckets while the device runs these loops.
    if (method_for(equations_.terms.size() - partners.size()) == MsmMethod::pippenger) {
        randomizers.secret_words(work_);
    }
    const Array multiples =
        normalize(work_, Group::g1,
                  msm(work_, Group::g1, equations_.g1, alone, randomizers, MsmMethod::straus));
    return tested_miller_products(work_, multiples, gather(work_, equations_.g2, partners),
                                  std::move(sizes), cofactor);
}

Array RandomizedRows::products(const std::vector<Span>& nodes) {
    std::vector<Span> rows;
    Indices members; // the leaves of each node
    Indices sizes;
    for (const Span node : nodes) {
        rows.push_back(rows_of(node));
        for (std::uint32_t leaf = node.first; leaf < node.end; ++leaf) {
            members.push_back(leaf);
        }
        sizes.push_back(node.size());
    }
    for (std::uint32_t canary = 0; canary < equations_.canaries(); ++canary) {
        rows.push_back({0, 0});
        members.push_back(leaves() + canary);
        sizes.push_back(1);
    }

    const Array open = summed_.products(rows);
    sizes.resize(open.rows);
    const Array kept = group_products(work_, gather(work_, leaf_products_, members), sizes);
    const Indices all = all_rows(sizes.size());
    return product(work_, interleave(work_, {kept, all}, {open, all}),
                   Segments::uniform(all.size(), 2));
}

} // namespace pairwarp
