// Products of pairings over groups of rows, from bytes to bytes or verdicts.
#pragma once

#include "operations/groups.hpp"
#include "stages/encoding.hpp"

namespace pairwarp {

/// The factors of the products: pairs of points, or values in Fp12.
struct Factors {
    static Factors pairs(const Column& g1, const Column& g2, std::uint32_t format,
                         Subgroup subgroup) {
        return {g1, g2, format, subgroup};
    }
    static Factors values(const Column& values) { return {values, {}, 0, Subgroup::trust}; }

    Column first;
    std::optional<Column> second;
    std::uint32_t format;
    Subgroup subgroup;
};

/// How far a product is taken.
enum class Finish : std::uint8_t { miller_value, pairing, exact_pairing, verdict };

/// Each group's value, or the one byte of its Status if verdicts were asked for.
Reduced multiply_groups(const Scheduler& scheduler, const Curve& curve, const Factors& factors,
                        Grouping groups, Finish finish, const Progress& progress);

/// Each group's first fault, or else whether its product is one.
Result check_groups(const Pool& pool, const Curve& curve, const Factors& factors, Grouping groups,
                    const Progress& progress);

} // namespace pairwarp
