#include "batch/randomized_rows.hpp"

#include "backends/process.hpp"
#include "stages/pairings.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

using Method = MsmMethod;

std::uint32_t point_of(Term term, Group group) {
    return group == Group::g1 ? term.g1 : term.g2;
}

} // namespace

/// Open terms that are summed in one group, by one method. Each list ends as one pair.
struct RandomizedRows::OpenTerms {
    Group group;
    Method method;
    MsmLists lists = {};
    Indices partners = {}; ///< the point that each list's terms share
    Indices nodes = {};    ///< the product that each list goes into

    void reserve(std::size_t count) {
        lists.addends.reserve(count);
        for (Indices* each_list : {&lists.sizes, &partners, &nodes}) {
            each_list->reserve(count);
        }
    }

    void start_list(std::uint32_t partner, std::uint32_t node) {
        lists.start();
        partners.push_back(partner);
        nodes.push_back(node);
    }

    void add(Term term, std::uint32_t row) { lists.add({point_of(term, group), row}); }
};

RandomizedRows::RandomizedRows(Workspace& work, const EquationRows& equations,
                               std::uint32_t security_bits)
    : work_(work), equations_(equations),
      scalars_(equations.offsets.size() - 1, draw_secret<randomizer_seed>(), security_bits),
      leaves_(Segments::spread(equations.rows(), work.device().lanes, equations.canaries())),
      summed_in_(find_summed_groups()), leaf_products_(multiply_leaves()) {}

/// A term keeps whichever of its points more terms share. In a tie, sums in G1 are the cheaper.
std::vector<std::optional<Group>> RandomizedRows::find_summed_groups() const {
    const auto terms = std::span(equations_.terms).first(equations_.offsets[equations_.rows()]);
    Indices g1_uses(equations_.g1.rows);
    Indices g2_uses(equations_.g2.rows);
    for (const Term term : terms) {
        ++g1_uses[term.g1];
        ++g2_uses[term.g2];
    }
    std::vector<std::optional<Group>> groups(equations_.terms.size());
    for (std::size_t i = 0; i < terms.size(); ++i) {
        if (g1_uses[terms[i].g1] > g2_uses[terms[i].g2]) {
            groups[i] = Group::g2;
        } else if (g2_uses[terms[i].g2] > 1) {
            groups[i] = Group::g1;
        }
    }
    return groups;
}

Array RandomizedRows::multiply_leaves() {
    Segments leaves = leaves_;
    leaves.append(equations_.canaries(), 1);
    OpenTerms alone{Group::g1, Method::direct};
    alone.reserve(equations_.offsets.size());
    Indices sizes(leaves.size());
    for (std::uint32_t leaf = 0, row = 0; leaf < leaves.size(); ++leaf) {
        for (; row < leaves.offsets()[leaf + 1]; ++row) {
            for (std::uint32_t i = equations_.offsets[row]; i < equations_.offsets[row + 1]; ++i) {
                if (!summed_in_[i]) {
                    alone.start_list(equations_.terms[i].g2, leaf);
                    alone.add(equations_.terms[i], row);
                    ++sizes[leaf];
                }
            }
        }
    }
    // With the scalars at hand, the host can plan buckets while the device runs these loops.
    if (method_for(equations_.terms.size() - alone.nodes.size()) == Method::buckets) {
        scalars_.secret_words(work_);
    }
    const Array multiples =
        normalize(work_, Group::g1,
                  msm(work_, Group::g1, equations_.g1, alone.lists, scalars_, alone.method));
    return group_miller_products(work_, multiples, gather(work_, equations_.g2, alone.partners),
                                 std::move(sizes));
}

void RandomizedRows::add_open_terms(std::span<OpenTerms> kinds, Span rows,
                                    std::uint32_t node) const {
    struct Entry {
        Group group;
        std::uint32_t partner;
        Term term;
        std::uint32_t row;
    };
    std::vector<Entry> entries;
    entries.reserve(rows.size());
    for (std::uint32_t row = rows.first; row < rows.end; ++row) {
        for (std::uint32_t i = equations_.offsets[row]; i < equations_.offsets[row + 1]; ++i) {
            if (const std::optional<Group> group = summed_in_[i]) {
                const Term term = equations_.terms[i];
                entries.push_back({*group, point_of(term, other(*group)), term, row});
            }
        }
    }
    const auto list_of = [](const Entry& entry) { return std::pair(entry.group, entry.partner); };
    if (!std::ranges::is_sorted(entries, {}, list_of)) {
        std::ranges::sort(entries, {}, list_of);
    }
    for (auto entry = entries.begin(); entry != entries.end();) {
        const auto end =
            std::ranges::upper_bound(entry, entries.end(), list_of(*entry), {}, list_of);
        const Method method = method_for(end - entry);
        OpenTerms& kind = *std::ranges::find_if(kinds, [&](const OpenTerms& candidate) {
            return candidate.group == entry->group && candidate.method == method;
        });
        kind.start_list(entry->partner, node);
        for (; entry != end; ++entry) {
            kind.add(entry->term, entry->row);
        }
    }
}

/// Any term can be treated as open, so the canaries can follow the rows wherever those go.
void RandomizedRows::add_canaries(OpenTerms& kind, std::uint32_t first_node) const {
    for (std::uint32_t canary = 0; canary < equations_.canaries(); ++canary) {
        const std::uint32_t row = equations_.rows() + canary;
        for (std::uint32_t i = equations_.offsets[row]; i < equations_.offsets[row + 1]; ++i) {
            kind.start_list(point_of(equations_.terms[i], other(kind.group)), first_node + canary);
            kind.add(equations_.terms[i], row);
        }
    }
}

/// The product of each node's open terms.
Array RandomizedRows::close(std::span<const OpenTerms> kinds, std::size_t nodes) {
    Indices owners;
    for (const OpenTerms& kind : kinds) {
        owners.insert(owners.end(), kind.nodes.begin(), kind.nodes.end());
    }
    Bins pairs(owners, nodes);

    const auto side = [&](Group group, const Array& points) {
        const Array all = work_.allocate_array(owners.size(), points.elements);
        std::size_t first = 0;
        for (const OpenTerms& kind : kinds) {
            if (kind.group != group) {
                copy_rows(work_, all, first, 1, {points, kind.partners});
            } else if (!kind.nodes.empty()) {
                const Array sums = normalize(
                    work_, group, msm(work_, group, points, kind.lists, scalars_, kind.method));
                copy_rows(work_, all, first, 1, {sums, all_rows(sums.rows)});
            }
            first += kind.nodes.size();
        }
        return gather(work_, all, pairs.items);
    };
    const Array g1 = side(Group::g1, equations_.g1);
    const Array g2 = side(Group::g2, equations_.g2);
    return group_miller_products(work_, g1, g2, std::move(pairs.sizes));
}

Array RandomizedRows::products(const std::vector<Span>& nodes) {
    std::array<OpenTerms, 4> kinds{{{Group::g1, Method::direct},
                                    {Group::g1, Method::buckets},
                                    {Group::g2, Method::direct},
                                    {Group::g2, Method::buckets}}};
    Indices members; // the leaves of each node
    Indices sizes;
    for (const Span node : nodes) {
        add_open_terms(kinds, rows_of(node), sizes.size());
        for (std::uint32_t leaf = node.first; leaf < node.end; ++leaf) {
            members.push_back(leaf);
        }
        sizes.push_back(node.size());
    }
    for (std::uint32_t canary = 0; canary < equations_.canaries(); ++canary) {
        members.push_back(leaves() + canary);
        sizes.push_back(1);
    }
    for (OpenTerms& kind : kinds) {
        if (!kind.nodes.empty()) {
            add_canaries(kind, sizes.size());
            sizes.resize(sizes.size() + equations_.canaries());
        }
    }

    const Array open = close(kinds, sizes.size());
    const Array kept = group_products(work_, gather(work_, leaf_products_, members), sizes);
    const Indices all = all_rows(sizes.size());
    return product(work_, interleave(work_, {kept, all}, {open, all}),
                   Segments::uniform(all.size(), 2));
}

} // namespace pairwarp
