// What becomes of a chunk's rows: each has faults of form, or else faces one equation.
#pragma once

#include "pipelines/batch_check.hpp"
#include "pipelines/cells.hpp"

#include <functional>

namespace pairwarp {

/// A row's status, and the argument that is to blame.
struct Verdict {
    Status status = Status::valid;
    Argument culprit = Argument::none;

    [[nodiscard]] bool is_fault() const { return status != Status::valid; }

    static Verdict on(Argument argument, Status status) {
        return {status, status == Status::valid ? Argument::none : argument};
    }
};

/// On a GPU two canaries follow the chunk's rows: both are well formed, and only the first one's
/// equation holds.
class Verdicts {
public:
    Verdicts(Workspace& work, std::size_t rows)
        : work_(work), rows_(rows), verdicts_(rows + canaries(work)) {}

    static std::size_t canaries(const Workspace& work) { return work.device().is_gpu ? 2 : 0; }

    /// With the canaries.
    [[nodiscard]] std::uint32_t size() const { return verdicts_.size(); }

    /// A column of the chunk, with the two canaries' cells if there are canaries.
    [[nodiscard]] Cells with_canaries(Cells cells, Bytes valid, Bytes invalid) const {
        return joined(std::move(cells), size() > rows_ ? Cells{valid, invalid} : Cells{});
    }

    /// Whether no fault has been found in the row so far.
    [[nodiscard]] bool is_standing(std::size_t row) const { return !verdicts_[row].is_fault(); }
    [[nodiscard]] Indices standing() const;

    /// Takes the verdict on a row's next argument, and keeps the first fault.
    void note(std::size_t row, Verdict verdict);

    /// The same for an argument in which a point at infinity is no fault.
    void note(std::size_t row, Status status, Argument argument) {
        note(row, Verdict::on(argument, status == Status::infinity ? Status::valid : status));
    }

    /// Tests the rows that still stand. `append_terms` is called for each, in order.
    void judge(const Array& g1, const Array& g2, std::uint32_t security_bits,
               const std::function<void(std::vector<Term>&, std::uint32_t row)>& append_terms);

    /// Writes the rows, without the canaries, from row `first` of `result` on.
    void copy_to(Result& result, std::size_t first) const;

private:
    Workspace& work_;
    std::size_t rows_;
    std::vector<Verdict> verdicts_;
};

} // namespace pairwarp
