// A chunk's equations, as the batch check takes them.
#pragma once

#include "stages/msm/public.hpp"
#include "stages/polynomials.hpp"

#include <stdexcept>

namespace pairwarp {

/// Points are named by their rows in two tables. With this bit, a name is of a *deferred* point,
/// which a batch can mostly do without computing. In G1 the other bits number a combination. In G2
/// they are the row of a hash, whose cofactor has yet to be cleared.
constexpr std::uint32_t deferred = 1U << 31;

constexpr bool is_deferred(std::uint32_t name) {
    return (name & deferred) != 0;
}

constexpr std::uint32_t number_of(std::uint32_t name) {
    return name & ~deferred;
}

inline void require_in_table(const Indices& names) {
    if (std::ranges::any_of(names, is_deferred)) {
        throw std::logic_error("a protocol summed a point that can only be paired");
    }
}

/// On a GPU, each table starts with its group's two canary points.
constexpr std::array<std::uint32_t, 2> canary_rows{0, 1};

/// The pairing of two points.
struct Term {
    std::uint32_t g1;
    std::uint32_t g2;

    [[nodiscard]] std::uint32_t in(Group group) const { return group == Group::g1 ? g1 : g2; }
};

/// The scalar of a point that is only added.
inline constexpr std::array<std::uint8_t, 1> scalar_one{1};

/// Combination i is the sum of [scalars[k]] points[k], for k in [offsets[i], offsets[i + 1]). If
/// cells[i] has values, its polynomial's coefficients are the scalars of the `basis`, which is
/// added.
struct Combinations {
    Indices points; ///< rows of the table of G1
    PublicScalars scalars;
    Indices offsets{0};
    std::vector<Cell> cells;
    Indices basis;
};

/// The rows [first, first + count) of a table, summed by the bits of the randomizers 0 and up.
struct SummedColumn {
    std::uint32_t first;
    std::uint32_t count;
    Array bit_sums;
};

/// Row i claims that the product of terms[offsets[i], offsets[i + 1]) is one. Terms that name the
/// same point share a Miller loop.
struct EquationRows {
    /// Affine points of the curve, of which only the part in G1 counts. If any point is deferred,
    /// they must lie in G1.
    const Array& g1;
    const Array& g2; ///< affine points, which must lie in G2 unless they are named as deferred
    const Combinations& combinations;
    std::array<std::span<const SummedColumn>, 2> summed_columns; ///< of each table
    std::vector<Term> terms;
    Indices offsets;

    /// If set, the last two rows are one that holds and one that does not. They pass through every
    /// kernel beside the others, and any other verdict on them is a DeviceError.
    bool has_canaries;

    [[nodiscard]] const Array& table(Group group) const { return group == Group::g1 ? g1 : g2; }
    [[nodiscard]] std::size_t canaries() const { return has_canaries ? 2 : 0; }

    /// Without the canaries.
    [[nodiscard]] std::size_t rows() const { return offsets.size() - 1 - canaries(); }
};

/// Leaves, or rows, [first, end).
struct Span {
    std::uint32_t first;
    std::uint32_t end;

    [[nodiscard]] std::uint32_t size() const { return end - first; }
};

} // namespace pairwarp
