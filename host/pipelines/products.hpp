// Products of pairings over groups of rows, from bytes to bytes or verdicts.
#pragma once

#include "pipelines/encoding.hpp"
#include "pipelines/scheduler.hpp"

namespace pairwarp {

/// The factors of the products: pairs of points, or values in Fp12.
struct Factors {
    static Factors pairs(const Column& g1, const Column& g2, Encoding encoding, Subgroup subgroup) {
        return {g1, g2, encoding, subgroup};
    }
    static Factors values(const Column& values) { return {values, {}, {}, Subgroup::trust}; }

    Column first;
    std::optional<Column> second;
    Encoding encoding;
    Subgroup subgroup;
};

/// How far a product is taken.
enum class Finish : std::uint8_t { miller_value, pairing, exact_pairing, verdict };

struct Products {
    Result rows;   ///< each factor's first fault, or Status::valid
    Matrix groups; ///< each one's value, or the one byte of its Status if verdicts were asked for
};

/// Group i is rows [offsets[i], offsets[i + 1]), which the caller has checked. The result of a
/// group that has a bad row means nothing.
Products multiply_groups(const Scheduler& scheduler, const Curve& curve, const Factors& factors,
                         std::span<const std::uint64_t> offsets, Finish finish,
                         const Progress& progress);

/// Each group's first fault, or else whether its product is one.
Result check_groups(Pool& pool, const Curve& curve, const Factors& factors,
                    std::span<const std::uint64_t> offsets, const Progress& progress);

} // namespace pairwarp
