#include "batch/deferred_points.hpp"

#include "stages/cpu_oracle.hpp"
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

void add_canary(const Curve& curve, MsmLists& lists, PublicScalars& scalars) {
    lists.start();
    lists.add({canary_rows[0], static_cast<std::uint32_t>(scalars.size())});
    scalars.push_back(canary_scalar(curve));
    for (int i = 0; i < SEGMENT_LIMIT; ++i) { // so that partial sums are added too
        lists.add({canary_rows[1], static_cast<std::uint32_t>(scalars.size())});
    }
    scalars.push_back(canary_scalar(curve).first(1));
}

/// Affine sums of multiples of the table's points. A GPU must also get one of the CPU's.
Array public_sums(Workspace& work, const Array& table, MsmLists lists, PublicScalars scalars) {
    constexpr Group g1 = Group::g1;
    const std::size_t count = lists.sizes.size();
    const MsmMethod method = method_for(lists.addends.size() / count);
    if (work.device().is_gpu) {
        add_canary(work.curve(), lists, scalars);
    }
    Array sums = normalize(work, g1, msm(work, g1, table, lists, scalars, method));
    if (work.device().is_gpu) {
        const auto sum_canary = [](Workspace& cpu, const Array& canaries) {
            MsmLists list;
            PublicScalars numbers;
            add_canary(cpu.curve(), list, numbers);
            return normalize(cpu, g1, msm(cpu, g1, canaries, list, numbers, MsmMethod::direct));
        };
        const Encoded known = on_the_cpu(work.curve(), g1, sum_canary);
        const Array found = gather(work, sums, {static_cast<std::uint32_t>(count)});
        require_known_answer(work, encode_points(work, g1, found, affine_format), known);
    }
    sums.rows = count;
    return sums;
}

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
        MsmLists lists;
        PublicScalars scalars;
        for (const std::uint32_t number : numbers) {
            lists.start();
            for (std::uint32_t k = all.offsets[number]; k < all.offsets[number + 1]; ++k) {
                lists.add({all.points[k], static_cast<std::uint32_t>(scalars.size())});
                scalars.push_back(all.scalars[k]);
            }
        }
        return public_sums(work, equations.g1, std::move(lists), std::move(scalars));
    });
    return gather(work, resolved.points, resolved.rows);
}

Array randomized_combinations(Workspace& work, const EquationRows& equations, const MsmLists& lists,
                              const Randomizers& randomizers) {
    static constexpr std::array<std::uint8_t, 1> one{1};
    const Combinations& all = equations.combinations;

    // A point becomes one addend of `merged` for each list that has it, whose scalar is a sum.
    MsmLists merged;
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
        merged.start();
        for (const auto [name, randomizer] : rest.first(size)) {
            if (!is_deferred(name)) {
                add(name, {one, randomizer});
                continue;
            }
            for (auto k = all.offsets[number_of(name)]; k < all.offsets[number_of(name) + 1]; ++k) {
                add(all.points[k], {all.scalars[k], randomizer});
            }
        }
        rest = rest.subspan(size);
    }

    Bins bins(addend_of_product, merged.addends.size());
    const Encoded sums =
        scalar_sums(work, picked(products, bins.items), std::move(bins.sizes), randomizers);
    const std::size_t width = work.curve().order.size();
    PublicScalars scalars;
    for (std::size_t i = 0; i < merged.addends.size(); ++i) {
        scalars.push_back(Bytes(sums).subspan(i * width, width));
    }
    return public_sums(work, equations.g1, std::move(merged), std::move(scalars));
}

} // namespace pairwarp
