// How a protocol states what a chunk's rows claim. It makes points, notes each row's faults of form
// in argument order, and requires one equation of each row that has none.
#pragma once

#include "batch/point_table.hpp"
#include "batch/search.hpp"
#include "batch/verdict.hpp"

#include <stdexcept>

namespace pairwarp {

/// A point on the device. Equations that name the same one share its Miller loop.
template <Group group>
struct Point {
    std::uint32_t row;
};

/// The pairing, with its arguments in either order.
inline Term e(Point<Group::g1> p, Point<Group::g2> q) {
    return {p.row, q.row};
}
inline Term e(Point<Group::g2> q, Point<Group::g1> p) {
    return {p.row, q.row};
}

/// Making points only queues the work. The first look at decoded ones waits for all that is queued.
template <Group group>
class Points {
public:
    explicit Points(PointTable::Entries entries) : entries_(std::move(entries)) {}

    [[nodiscard]] Status status(std::size_t i) const {
        if (entries_.statuses && statuses_.empty()) {
            statuses_ = entries_.statuses();
        }
        return entries_.statuses ? statuses_[i] : Status::valid;
    }

    /// Throws std::logic_error for a bad point, which would drop out of an equation unnoticed.
    [[nodiscard]] Point<group> operator[](std::size_t i) const {
        if (allow_infinity(status(i)) != Status::valid) {
            throw std::logic_error("a protocol used a point that is not in its group");
        }
        return {entries_.rows[i]};
    }

private:
    PointTable::Entries entries_;
    mutable std::vector<Status> statuses_;
};

/// Sums of multiples of points of G1. The scalars are public, big-endian and no wider than the
/// curve's order, and their bytes must outlive the equations.
class LinearCombinations {
public:
    LinearCombinations() = default;

    /// For sums that have cells: a point for each coefficient of their polynomials.
    explicit LinearCombinations(const Points<Group::g1>& basis) {
        for (std::size_t i = 0; i < CELL_VALUES; ++i) {
            sums_.basis.push_back(basis[i].row);
        }
    }

    /// Starts a sum, at infinity.
    void start() {
        sums_.offsets.push_back(sums_.offsets.back());
        sums_.cells.emplace_back();
    }

    /// Adds the basis to the last sum, times the cell's coefficients. A sum takes one cell.
    void add(Cell cell) {
        if (sums_.basis.empty() || !sums_.cells.back().values.empty()) {
            throw std::logic_error("a cell needs a basis, and a sum of its own");
        }
        sums_.cells.back() = cell;
    }

    void add(Point<Group::g1> point) { add(scalar_one, point); }

    /// Adds [scalar] point to the last sum.
    void add(Bytes scalar, Point<Group::g1> point) {
        sums_.points.push_back(point.row);
        sums_.scalars.push_back(scalar);
        ++sums_.offsets.back();
    }

private:
    friend class Equations;

    Combinations sums_;
};

class Equations {
public:
    Equations(Workspace& work, std::size_t rows, std::uint32_t security_bits);

    [[nodiscard]] const Curve& curve() const { return work_.curve(); }
    [[nodiscard]] std::uint32_t rows() const { return verdicts_.size(); }

    // These make points. PointTable says what each does.

    template <Group group>
    Points<group> decode(const ByteRows& points, std::uint32_t format) {
        return Points<group>(table(group).decode(points, format));
    }

    template <Group group>
    Points<group> decode_once(const ByteRows& points, std::uint32_t format) {
        return Points<group>(table(group).decode_once(points, format));
    }

    template <Group group>
    Points<group> constants(Bytes points) {
        return Points<group>(table(group).constants(points));
    }

    template <Group group>
    Points<group> hash(DistinctMessages texts, Bytes tag, Hasher hasher = Hasher::sha256) {
        return Points<group>(table(group).hash(std::move(texts), tag, hasher));
    }

    template <Group group>
    Points<group> load(const StoredPoints& stored, const Indices& indices) {
        require_group(stored, group);
        return Points<group>(table(group).load(stored, indices));
    }

    /// Sum i is of the next sizes[i] of the points at `positions`.
    template <Group group>
    Points<group> sums(const Points<group>& points, Indices positions, Indices sizes) {
        for (std::uint32_t& position : positions) {
            position = points[position].row;
        }
        return Points<group>(table(group).sums(std::move(positions), std::move(sizes)));
    }

    template <Group group>
    Points<group> sums(const StoredPoints& stored, Indices indices, Indices sizes) {
        require_group(stored, group);
        return Points<group>(table(group).sums(stored, std::move(indices), std::move(sizes)));
    }

    /// The sums are deferred: they can be paired, but not summed again.
    Points<Group::g1> msm(const LinearCombinations& sums);

    /// See open_blobs().
    Encoded open(std::vector<Blob> blobs) { return open_blobs(work_, std::move(blobs)); }

    /// Bytes that last as long as the equations.
    Bytes keep(Encoded bytes) { return kept_.emplace_back(std::move(bytes)); }

    /// Takes the verdict on a row's next argument. A row keeps its first fault.
    void note(std::uint32_t row, Verdict verdict) {
        if (verdict.is_fault() && is_well_formed(row)) {
            verdicts_[row] = verdict;
        }
    }
    void note(std::uint32_t row, Argument argument, Status status) {
        note(row, {status, argument});
    }

    /// Whether no fault has been found in the row so far.
    [[nodiscard]] bool is_well_formed(std::uint32_t row) const {
        return !verdicts_[row].is_fault();
    }
    [[nodiscard]] Indices well_formed_rows() const;

    /// The row is valid if the product of these is one. Call it for each well-formed row, in order.
    /// Only the part in G1 of a hash to the curve counts.
    void require(std::uint32_t row, std::span<const Term> product);
    void require(std::uint32_t row, std::initializer_list<Term> product) {
        require(row, std::span(product));
    }

    /// Each row's first fault, or else the verdict of its equation. See failing_rows().
    std::vector<Verdict> check() &&;

private:
    PointTable& table(Group group) { return group == Group::g1 ? g1_ : g2_; }
    static void require_group(const StoredPoints& stored, Group group);
    void append(std::span<const Term> product);

    Workspace& work_;
    Randomizers randomizers_;
    SubgroupSums subgroup_sums_;
    PointTable g1_;
    PointTable g2_;
    Combinations combinations_;
    std::vector<Encoded> kept_;
    std::vector<Verdict> verdicts_;
    Indices required_; ///< the row of each equation
    std::vector<Term> terms_;
    Indices offsets_{0};
};

} // namespace pairwarp
