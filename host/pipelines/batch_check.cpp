// Each row's equation is raised to a secret power, and the rows are multiplied together in a tree.
// A node holds if all its rows do, and all but surely fails otherwise. So the top of the tree is
// tested first, then the children of whatever fails, down to single rows, which are tested exactly.

#include "pipelines/batch_check.hpp"

#include "pairwarp/errors.hpp"
#include "pipelines/pairings.hpp"

#include <sys/random.h>
#include <unistd.h>

#include <algorithm>

namespace pairwarp {
namespace {

blinding_seed draw_seed() {
    blinding_seed seed{};
    if (getentropy(&seed, sizeof seed) != 0) {
        throw Error("the operating system gave no randomness");
    }
    return seed;
}

/// The nodes of one level of the tree. The canaries stay alone, in the last two.
struct Level {
    Segments children; ///< each node's, in the level below
    Array products;    ///< of the Miller functions of its blinded pairs
    Array sums;        ///< of its blinded signatures
};

/// Nodes [first, end) of some level.
struct Span {
    std::uint32_t first;
    std::uint32_t end;
};

Indices nodes_in(const std::vector<Span>& spans) {
    Indices nodes;
    for (const Span span : spans) {
        for (std::uint32_t node = span.first; node < span.end; ++node) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

/// Level 0 is the rows themselves, and level k > 0 is levels_[k - 1].
class Tree {
public:
    Tree(Workspace& work, const Equations& equations, std::uint32_t security_bits)
        : work_(work), equations_(equations), canaries_(equations.has_canaries ? 2 : 0),
          negated_generator_(constant_point(
              work, other(equations.signature_group),
              work.curve().negated_generators[degree(other(equations.signature_group)) - 1])) {
        // Testing as many nodes as run in lockstep costs no more than testing one.
        const std::size_t top_width = std::max(work.device().granule, canaries_ + 1) - canaries_;
        if (width(0) > top_width) {
            add_blinded_level(security_bits);
        }
        while (width(height()) > top_width) {
            add_level();
        }
    }

    Indices failing_rows() {
        std::size_t level = height();
        Indices failing = failing_among(level, all_rows(width(level)));
        while (level > 0 && !failing.empty()) {
            std::vector<Span> suspects;
            for (const std::uint32_t node : failing) {
                suspects.push_back({node, node + 1});
            }
            // Go down one level, and further for as long as the device has lanes to spare.
            suspects = descend(level--, suspects);
            const std::size_t affordable =
                std::max(work_.device().lanes, nodes_in(suspects).size());
            while (level > 0 && nodes_in(descend(level, suspects)).size() <= affordable) {
                suspects = descend(level--, suspects);
            }
            failing = failing_among(level, nodes_in(suspects));
            require_a_failure_in_each(suspects, failing);
        }
        return failing;
    }

private:
    [[nodiscard]] std::size_t height() const { return levels_.size(); }

    /// The nodes of a level, without the canaries.
    [[nodiscard]] std::size_t width(std::size_t level) const {
        return (level == 0 ? equations_.g1.rows : levels_[level - 1].products.rows) - canaries_;
    }

    [[nodiscard]] Segments group_top_level(std::size_t lanes) const {
        Segments segments = Segments::spread(width(height()), lanes);
        segments.append(canaries_, 1);
        return segments;
    }

    /// A row's scalar multiplies its point in G1, where that is cheapest, and its signature.
    void add_blinded_level(std::uint32_t security_bits) {
        const blinding_seed seed = draw_seed();
        const Segments alone = Segments::uniform(equations_.g1.rows, 1);
        const Array blinded =
            normalize(work_, Group::g1,
                      blinded_sum(work_, Group::g1, equations_.g1, alone, seed, security_bits));

        Segments groups = group_top_level(work_.device().lanes);
        Array products = miller_products(work_, blinded, equations_.g2, groups);
        Array sums = blinded_sum(work_, equations_.signature_group, equations_.signatures, groups,
                                 seed, security_bits);
        levels_.push_back({std::move(groups), std::move(products), std::move(sums)});
    }

    void add_level() {
        Segments groups = group_top_level(1);
        Array products = product(work_, levels_.back().products, groups);
        Array sums = sum(work_, equations_.signature_group, levels_.back().sums, groups);
        levels_.push_back({std::move(groups), std::move(products), std::move(sums)});
    }

    [[nodiscard]] std::vector<Span> descend(std::size_t level, std::vector<Span> spans) const {
        const Indices& offsets = levels_[level - 1].children.offsets();
        for (Span& span : spans) {
            span = {offsets[span.first], offsets[span.end]};
        }
        return spans;
    }

    /// For each row, e(g1, g2) over the pairing of its signature, before the final exponentiation.
    Array row_quotients(const Indices& rows) {
        const Indices same(rows.size(), 0);
        const Selection signatures{equations_.signatures, rows};
        const Selection generator{negated_generator_, same};
        const bool in_g1 = equations_.signature_group == Group::g1;
        return miller_products(
            work_, interleave(work_, {equations_.g1, rows}, in_g1 ? signatures : generator),
            interleave(work_, {equations_.g2, rows}, in_g1 ? generator : signatures),
            Segments::uniform(rows.size(), 2));
    }

    /// The same for the blinded products of some nodes.
    Array node_quotients(const Level& level, const Indices& nodes) {
        const Group group = equations_.signature_group;
        const Array sums = normalize(work_, group, gather(work_, level.sums, nodes));
        const Array generator = gather(work_, negated_generator_, Indices(nodes.size(), 0));
        const Array closing =
            miller_products(work_, group == Group::g1 ? sums : generator,
                            group == Group::g1 ? generator : sums, Segments::uniform(sums.rows, 1));
        return product(work_,
                       interleave(work_, {level.products, nodes}, {closing, all_rows(sums.rows)}),
                       Segments::uniform(sums.rows, 2));
    }

    /// Tests all the nodes at once, and the canaries with them.
    Indices failing_among(std::size_t level, Indices nodes) {
        const std::size_t count = nodes.size();
        for (std::size_t canary = 0; canary < canaries_; ++canary) {
            nodes.push_back(width(level) + canary);
        }
        const std::vector<Status> verdicts = compare_with_one(
            work_,
            final_exponentiation(work_, level == 0 ? row_quotients(nodes)
                                                   : node_quotients(levels_[level - 1], nodes)));
        if (canaries_ > 0 && verdicts[count] != Status::valid) {
            work_.report_fault("it refused a signature that is known to be valid");
        }
        if (canaries_ > 0 && verdicts[count + 1] != Status::mismatch) {
            work_.report_fault("it accepted a signature that is known to be invalid");
        }

        Indices failing;
        for (std::size_t i = 0; i < count; ++i) {
            if (verdicts[i] != Status::valid) {
                failing.push_back(nodes[i]);
            }
        }
        return failing;
    }

    /// A product of ones is one, so a node cannot fail unless something below it does.
    void require_a_failure_in_each(const std::vector<Span>& spans, const Indices& failing) const {
        for (const Span span : spans) {
            const auto found = std::ranges::lower_bound(failing, span.first);
            if (found == failing.end() || *found >= span.end) {
                work_.report_fault("a group of rows failed, but none of its parts did");
            }
        }
    }

    Workspace& work_;
    const Equations& equations_;
    std::size_t canaries_;
    Array negated_generator_;
    std::vector<Level> levels_;
};

} // namespace

Indices failing_rows(Workspace& work, const Equations& equations, std::uint32_t security_bits) {
    return Tree(work, equations, security_bits).failing_rows();
}

} // namespace pairwarp
