// What the pipelines for proofs share: a job of rows, each with faults of form and one equation.
#pragma once

#include "pipelines/batch_check.hpp"
#include "pipelines/points.hpp"
#include "pipelines/scheduler.hpp"

#include <algorithm>

namespace pairwarp {

struct ProofCall {
    const Scheduler& scheduler;
    const Curve& curve;
    std::uint32_t security_bits;
    const Progress& progress;
};

template <class Item>
std::vector<Item> joined(std::vector<Item> first, const std::vector<Item>& second) {
    std::ranges::copy(second, std::back_inserter(first));
    return first;
}

/// The verdicts of a chunk's rows. On a GPU two canaries follow those rows: both are well formed,
/// and only the first one's equation holds.
class Verdicts {
public:
    Verdicts(Workspace& work, std::size_t rows);

    /// With the canaries.
    [[nodiscard]] std::uint32_t size() const { return result_.status.size(); }

    /// A column of the chunk, with the two canaries' cells if there are canaries.
    [[nodiscard]] Cells with_canaries(Cells cells, Bytes valid, Bytes invalid) const {
        return joined(std::move(cells), has_canaries() ? Cells{valid, invalid} : Cells{});
    }

    [[nodiscard]] bool is_well_formed(std::size_t row) const {
        return result_.status[row] == Status::valid;
    }

    /// Takes the status of a row's next argument, and keeps the first fault. Infinity is none.
    void note(std::size_t row, Status status, Argument argument);

    /// Tests the well-formed rows, whose terms `append_terms` gives.
    void judge(const Array& g1, const Array& g2, std::uint32_t security_bits,
               const std::function<void(std::vector<Term>&, std::uint32_t row)>& append_terms);

    /// Writes the rows, without the canaries, from row `first` of `result` on.
    void copy_to(Result& result, std::size_t first) const;

private:
    [[nodiscard]] bool has_canaries() const { return work_.device().is_gpu; }

    Workspace& work_;
    std::size_t rows_;
    Result result_;
};

/// Whether a cell is exactly `count` big-endian numbers below the curve's order.
Status scalars_status(const Curve& curve, const std::optional<Bytes>& cell, std::size_t count);

/// Of big-endian numbers, as wide as the first. The second must be no larger, and no wider.
std::vector<std::uint8_t> difference(Bytes minuend, Bytes subtrahend);

/// Decodes `cells` and then `known` in one launch. The latter are points that the CPU has accepted,
/// so a device that refuses one is faulty.
Decoded decode_with_known(Workspace& work, Group group, Cells cells, const Cells& known,
                          std::uint32_t format);

} // namespace pairwarp
