// Products of pairings over groups of rows, from bytes to bytes or verdicts.
#pragma once

#include "scheduling/scheduler.hpp"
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

/// Group i is the rows [start(i), start(i + 1)).
class Grouping {
public:
    /// A view of offsets that the caller has checked.
    explicit Grouping(std::span<const std::uint64_t> offsets)
        : offsets_(offsets), size_(offsets.size() - 1) {}

    /// Each row is a group.
    explicit Grouping(std::size_t rows) : size_(rows) {}

    [[nodiscard]] bool is_row_by_row() const { return offsets_.empty(); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t start(std::size_t group) const {
        return is_row_by_row() ? group : offsets_[group];
    }
    [[nodiscard]] std::size_t rows(std::size_t group) const {
        return start(group + 1) - start(group);
    }

private:
    std::span<const std::uint64_t> offsets_;
    std::size_t size_;
};

/// How far a product is taken.
enum class Finish : std::uint8_t { miller_value, pairing, exact_pairing, verdict };

struct Products {
    Result rows;   ///< each factor's first fault, or Status::valid
    Matrix groups; ///< each one's value, or the one byte of its Status if verdicts were asked for
};

/// The result of a group that has a bad row means nothing.
Products multiply_groups(const Scheduler& scheduler, const Curve& curve, const Factors& factors,
                         Grouping groups, Finish finish, const Progress& progress);

/// Each group's first fault, or else whether its product is one.
Result check_groups(const Pool& pool, const Curve& curve, const Factors& factors, Grouping groups,
                    const Progress& progress);

} // namespace pairwarp
