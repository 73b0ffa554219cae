#include "batch/deferred_points.hpp"

#include "stages/equal_rows.hpp"
#include "stages/hashing.hpp"
#include "stages/msm/scalar_sums.hpp"

namespace pairwarp {
namespace {

/// `compute` turns the numbers of deferred points into an array of them.
template <class Compute>
Resolved resolve(Workspace& work, const Array& table, const Indices& names,
                 const Compute& compute) {
    const Classes classes = classes_of(names);
    Indices places = picked(names, classes.first_rows);
    const std::size_t ready = places.size() - std::ranges::count_if(places, is_deferred);
    Indices rows;
    Indices numbers;
    for (std::uint32_t& name : places) {
        const bool is_ready = !is_deferred(name);
        (is_ready ? rows : numbers).push_back(number_of(name));
        name = (is_ready ? rows.size() : ready + numbers.size()) - 1;
    }
    const Array computed = compute(numbers);
    const Array gathered = gather(work, table, rows);
    const std::vector<const Array*> parts{&gathered, &computed};
    return {concatenate(work, parts), picked(places, classes.of_row)};
}

/// Sums of multiples of the table's points, and of cells over the basis.
struct PublicSums {
    void start() {
        lists.start();
        cells.emplace_back();
    }

    /// To the last list, if the combination has one.
    void add_cell(const Combinations& all, std::uint32_t number, std::uint32_t randomizer) {
        if (!all.cells[number].values.empty()) {
            cells.back().push_back({all.cells[number], randomizer});
        }
    }

    /// The affine sums. `scalars` are those that the lists name.
    Array compute(Workspace& work, const EquationRows& equations, PublicScalars scalars,
                  const Randomizers& randomizers) && {
        std::vector<std::vector<RandomizedCell>> filled = cells;
        std::erase_if(filled, [](const auto& list) { return list.empty(); });
        const Encoded coefficients = interpolate_sums(work, std::move(filled), randomizers);
        std::uint32_t coefficient = scalars.size();
        std::ranges::copy(each_scalar(work.curve(), coefficients), std::back_inserter(scalars));

        MsmLists whole;
        auto next = lists.addends.begin();
        for (std::size_t list = 0; list < cells.size(); ++list) {
            whole.addends.insert(whole.addends.end(), next, next + lists.sizes[list]);
            whole.sizes.push_back(lists.sizes[list]);
            next += lists.sizes[list];
            for (std::size_t k = 0; !cells[list].empty() && k < CELL_VALUES; ++k) {
                whole.add({equations.combinations.basis[k], coefficient++});
            }
        }
        return msm(work, Group::g1, equations.g1, whole, std::move(scalars));
    }

    MsmLists lists;
    std::vector<std::vector<RandomizedCell>> cells; ///< of each list
};

} // namespace

Resolved g2_points(Workspace& work, const EquationRows& equations, const Indices& names) {
    return resolve(work, equations.g2, names, [&](const Indices& rows) {
        return clear_cofactors(work, Group::g2, gather(work, equations.g2, rows));
    });
}

Array g1_points(Workspace& work, const EquationRows& equations, const Indices& names) {
    if (std::ranges::none_of(names, is_deferred)) {
        return gather(work, equations.g1, names);
    }
    const Combinations& all = equations.combinations;
    const Resolved resolved = resolve(work, equations.g1, names, [&](const Indices& numbers) {
        PublicSums sums;
        PublicScalars scalars;
        for (const std::uint32_t number : numbers) {
            sums.start();
            sums.add_cell(all, number, 0);
            for (std::uint32_t k = all.offsets[number]; k < all.offsets[number + 1]; ++k) {
                sums.lists.add({all.points[k], static_cast<std::uint32_t>(scalars.size())});
                scalars.push_back(all.scalars[k]);
            }
        }
        const Randomizers ones(0, {}, 0); // with no secret bits, only the forced one is left
        return std::move(sums).compute(work, equations, std::move(scalars), ones);
    });
    return gather(work, resolved.points, resolved.rows);
}

Array randomized_combinations(Workspace& work, const EquationRows& equations, const MsmLists& lists,
                              const Randomizers& randomizers) {
    const Combinations& all = equations.combinations;

    // A point becomes one addend of `merged` for each list that has it, whose scalar is a sum.
    PublicSums sums;
    MsmLists& merged = sums.lists;
    std::vector<RandomizedScalar> products;
    Indices addend_of_product;
    Indices next_after(equations.g1.rows); // one more than each point's latest addend
    std::span<const MsmLists::Addend> rest = lists.addends;
    for (const std::uint32_t size : lists.sizes) {
        const std::size_t first = merged.addends.size();
        const auto add = [&](std::uint32_t point, RandomizedScalar product) {
            if (next_after[point] <= first) {
                merged.add({point, static_cast<std::uint32_t>(merged.addends.size())});
                next_after[point] = merged.addends.size();
            }
            products.push_back(product);
            addend_of_product.push_back(next_after[point] - 1);
        };
        sums.start();
        for (const auto [name, randomizer] : rest.first(size)) {
            if (!is_deferred(name)) {
                add(name, {scalar_one, randomizer});
                continue;
            }
            sums.add_cell(all, number_of(name), randomizer);
            for (auto k = all.offsets[number_of(name)]; k < all.offsets[number_of(name) + 1]; ++k) {
                add(all.points[k], {all.scalars[k], randomizer});
            }
        }
        rest = rest.subspan(size);
    }

    Bins bins(addend_of_product, merged.addends.size());
    const Encoded totals =
        scalar_sums(work, picked(products, bins.items), std::move(bins.sizes), randomizers);
    return std::move(sums).compute(work, equations, each_scalar(work.curve(), totals), randomizers);
}

} // namespace pairwarp
