#include "pipelines/verdicts.hpp"

namespace pairwarp {

Indices Verdicts::standing() const {
    Indices rows;
    for (std::uint32_t row = 0; row < size(); ++row) {
        if (is_standing(row)) {
            rows.push_back(row);
        }
    }
    return rows;
}

void Verdicts::note(std::size_t row, Verdict verdict) {
    if (!verdict.is_fault() || !is_standing(row)) {
        return;
    }
    if (row >= rows_) {
        work_.report_fault("it refused a point that is known to be valid");
    }
    verdicts_[row] = verdict;
}

void Verdicts::judge(const Array& g1, const Array& g2, std::uint32_t security_bits,
                     const std::function<void(std::vector<Term>&, std::uint32_t)>& append_terms) {
    Equations equations{.g1 = g1, .g2 = g2, .terms = {}, .has_canaries = size() > rows_};
    const Indices rows = standing();
    for (const std::uint32_t row : rows) {
        append_terms(equations.terms, row);
        equations.offsets.push_back(equations.terms.size());
    }
    for (const std::uint32_t failing : failing_rows(work_, equations, security_bits)) {
        verdicts_[rows[failing]].status = Status::mismatch;
    }
}

void Verdicts::copy_to(Result& result, std::size_t first) const {
    for (std::size_t row = 0; row < rows_; ++row) {
        result.status[first + row] = verdicts_[row].status;
        result.culprit[first + row] = verdicts_[row].culprit;
    }
}

} // namespace pairwarp
