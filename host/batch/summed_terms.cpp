#include "batch/summed_terms.hpp"

#include "batch/deferred_points.hpp"
#include "stages/msm/buckets.hpp"
#include "stages/pairings.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

/// A term keeps whichever of its points more terms share. In a tie, sums in G1 are the cheaper.
std::vector<std::optional<Group>> find_summed_groups(const EquationRows& equations) {
    const auto terms = std::span(equations.terms).first(equations.offsets[equations.rows()]);
    Indices g1_uses(equations.g1.rows);
    Indices g2_uses(equations.g2.rows);
    for (const Term term : terms) {
        if (!is_deferred(term.g1)) {
            ++g1_uses[term.g1];
        }
        ++g2_uses[number_of(term.g2)];
    }
    std::vector<std::optional<Group>> groups(equations.terms.size());
    bool needs_ate_loops = false;
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const std::uint32_t shared = g2_uses[number_of(terms[i].g2)];
        if (!is_deferred(terms[i].g1) && g1_uses[terms[i].g1] > shared) {
            groups[i] = Group::g2;
        } else if (is_deferred(terms[i].g1) || shared > 1) {
            groups[i] = Group::g1;
        } else {
            needs_ate_loops |= !is_deferred(terms[i].g2);
        }
    }
    for (std::size_t i = 0; needs_ate_loops && i < terms.size(); ++i) {
        if (!groups[i] && is_deferred(terms[i].g2)) {
            groups[i] = Group::g1;
        }
    }
    return groups;
}

/// An open term, in the list of those that are summed with it.
struct Entry {
    struct List {
        Group group;
        std::uint32_t partner; ///< the point that its terms share
        bool is_of_deferred_points;

        auto operator<=>(const List&) const = default;
    };

    List list;
    MsmLists::Addend addend;
};

/// The column, if any, that has exactly these addends.
const SummedColumn* column_of(std::span<const Entry> entries, const EquationRows& equations) {
    for (const SummedColumn& column : equations.summed_columns[degree(entries[0].list.group) - 1]) {
        bool is_equal = entries.size() == column.count;
        for (std::uint32_t i = 0; is_equal && i < column.count; ++i) {
            is_equal = entries[i].addend.point == column.first + i && entries[i].addend.scalar == i;
        }
        if (is_equal) {
            return &column;
        }
    }
    return nullptr;
}

} // namespace

/// A way to turn a list into one pair.
struct SummedTerms::Kind {
    Group group; ///< in which its points are summed
    MsmMethod method;
    bool has_combinations;
    bool has_cofactors;

    auto operator<=>(const Kind&) const = default;
};

/// The lists of one kind.
struct SummedTerms::Sums {
    MsmLists lists;   ///< a hash is named by its row here
    Indices partners; ///< of each list
    Indices nodes;    ///< the product that each list goes into

    /// The lists that are left empty, since a subgroup test has summed them.
    std::vector<std::pair<std::uint32_t, const SummedColumn*>> columns;

    void start_list(std::uint32_t partner, std::uint32_t node) {
        lists.start();
        partners.push_back(number_of(partner));
        nodes.push_back(node);
    }
};

SummedTerms::SummedTerms(Workspace& work, const EquationRows& equations, Randomizers& randomizers)
    : work_(work), equations_(equations), randomizers_(randomizers),
      summed_in_(find_summed_groups(equations)) {}

void SummedTerms::add_terms(Kinds& kinds, Span rows, std::uint32_t node) const {
    std::vector<Entry> entries;
    entries.reserve(rows.size());
    for (std::uint32_t row = rows.first; row < rows.end; ++row) {
        for (std::uint32_t i = equations_.offsets[row]; i < equations_.offsets[row + 1]; ++i) {
            if (const std::optional<Group> group = summed_in_[i]) {
                const std::uint32_t name = equations_.terms[i].in(*group);
                entries.push_back(
                    {{*group, equations_.terms[i].in(other(*group)), is_deferred(name)},
                     {*group == Group::g1 ? name : number_of(name), row}});
            }
        }
    }
    if (!std::ranges::is_sorted(entries, {}, &Entry::list)) {
        std::ranges::stable_sort(entries, {}, &Entry::list);
    }
    for (std::span<const Entry> rest = entries; !rest.empty();) {
        const Entry::List list = rest[0].list;
        const std::span members(rest.begin(),
                                std::ranges::upper_bound(rest, list, {}, &Entry::list));
        rest = rest.subspan(members.size());

        const bool in_g1 = list.group == Group::g1;
        const bool has_combinations = in_g1 && list.is_of_deferred_points;
        Sums& sums = kinds[{
            list.group, has_combinations ? MsmMethod::straus : method_for(members.size()),
            has_combinations, in_g1 ? is_deferred(list.partner) : list.is_of_deferred_points}];
        sums.start_list(list.partner, node);
        if (const SummedColumn* column = column_of(members, equations_)) {
            sums.columns.emplace_back(sums.nodes.size() - 1, column);
            continue;
        }
        for (const Entry& entry : members) {
            sums.lists.add(entry.addend);
        }
    }
}

/// Any term can be treated as open, so the canaries can follow the rows wherever those go. If their
/// cofactors are cleared, that multiplies both points of a canary alike.
void SummedTerms::add_canaries(const Kind& kind, Sums& sums, std::uint32_t first_node) const {
    for (std::uint32_t canary = 0; canary < equations_.canaries(); ++canary) {
        const std::uint32_t row = equations_.rows() + canary;
        for (std::uint32_t i = equations_.offsets[row]; i < equations_.offsets[row + 1]; ++i) {
            sums.start_list(equations_.terms[i].in(other(kind.group)), first_node + canary);
            sums.lists.add({equations_.terms[i].in(kind.group), row});
        }
    }
}

/// Each list's affine sum.
Array SummedTerms::evaluate(const Kind& kind, const Sums& sums) {
    if (kind.has_combinations) {
        return randomized_combinations(work_, equations_, sums.lists, randomizers_);
    }
    Indices rows = all_rows(sums.nodes.size());
    std::vector<const Array*> bit_sums;
    for (const auto& [list, column] : sums.columns) {
        rows[list] = rows.size() + bit_sums.size();
        bit_sums.push_back(&column->bit_sums);
    }
    Array totals = msm(work_, kind.group, equations_.table(kind.group), sums.lists, randomizers_,
                       kind.method, bit_sums);
    if (!bit_sums.empty()) {
        totals = gather(work_, totals, rows);
    }
    return normalize(work_, kind.group, totals);
}

Array SummedTerms::products(const std::vector<Span>& nodes) {
    Kinds kinds;
    std::uint32_t count = 0;
    for (const Span rows : nodes) {
        add_terms(kinds, rows, count++);
    }
    Indices owners;
    for (auto& [kind, sums] : kinds) {
        add_canaries(kind, sums, count);
        count += equations_.canaries();
        owners.insert(owners.end(), sums.nodes.begin(), sums.nodes.end());
    }
    Bins pairs(owners, count);

    const auto side = [&](Group group) {
        const Array& table = equations_.table(group);
        const Array all = work_.allocate_array(owners.size(), table.elements);
        std::size_t first = 0;
        for (const auto& [kind, sums] : kinds) {
            Array points =
                kind.group == group ? evaluate(kind, sums) : gather(work_, table, sums.partners);
            if (group == Group::g2 && kind.has_cofactors) {
                points = clear_cofactors(work_, group, points);
            }
            work_.copy(all, first, points);
            first += points.rows;
        }
        return gather(work_, all, pairs.items);
    };
    const Array g1 = side(Group::g1);
    const Array g2 = side(Group::g2);
    return group_miller_products(work_, g1, g2, std::move(pairs.sizes));
}

} // namespace pairwarp
