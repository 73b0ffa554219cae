#include "pipelines/proof_rows.hpp"

#include <algorithm>

namespace pairwarp {
namespace {

bool is_point(Status status) {
    return status == Status::valid || status == Status::infinity;
}

} // namespace

Verdicts::Verdicts(Workspace& work, std::size_t rows)
    : work_(work), rows_(rows), result_(blank_result(rows + (has_canaries() ? 2 : 0))) {
    std::ranges::fill(result_.status, Status::valid);
}

void Verdicts::note(std::size_t row, Status status, Argument argument) {
    if (is_point(status) || !is_well_formed(row)) {
        return;
    }
    if (row >= rows_) {
        work_.report_fault("it refused a point that is known to be valid");
    }
    result_.status[row] = status;
    result_.culprit[row] = argument;
}

void Verdicts::judge(const Array& g1, const Array& g2, std::uint32_t security_bits,
                     const std::function<void(std::vector<Term>&, std::uint32_t)>& append_terms) {
    Equations equations{.g1 = g1, .g2 = g2, .terms = {}, .has_canaries = has_canaries()};
    Indices well_formed;
    for (std::uint32_t row = 0; row < size(); ++row) {
        if (is_well_formed(row)) {
            well_formed.push_back(row);
            append_terms(equations.terms, row);
            equations.offsets.push_back(equations.terms.size());
        }
    }
    for (const std::uint32_t failing : failing_rows(work_, equations, security_bits)) {
        result_.status[well_formed[failing]] = Status::mismatch;
    }
}

void Verdicts::copy_to(Result& result, std::size_t first) const {
    std::copy_n(result_.status.data(), rows_, &result.status[first]);
    std::copy_n(result_.culprit.data(), rows_, &result.culprit[first]);
}

Status scalars_status(const Curve& curve, const std::optional<Bytes>& cell, std::size_t count) {
    const std::size_t width = curve.order.size();
    if (!cell) {
        return Status::bad_encoding;
    }
    if (cell->size() != count * width) {
        return Status::bad_length;
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (!std::ranges::lexicographical_compare(cell->subspan(i * width, width), curve.order)) {
            return Status::bad_encoding;
        }
    }
    return Status::valid;
}

std::vector<std::uint8_t> difference(Bytes minuend, Bytes subtrahend) {
    std::vector<std::uint8_t> bytes(minuend.begin(), minuend.end());
    int borrow = 0;
    for (std::size_t place = 1; place <= bytes.size(); ++place) {
        std::uint8_t& byte = bytes[bytes.size() - place];
        const int taken = place <= subtrahend.size() ? subtrahend[subtrahend.size() - place] : 0;
        const int rest = byte - taken - borrow;
        byte = static_cast<std::uint8_t>(rest);
        borrow = rest < 0 ? 1 : 0;
    }
    return bytes;
}

Decoded decode_with_known(Workspace& work, Group group, Cells cells, const Cells& known,
                          std::uint32_t format) {
    Decoded decoded =
        decode_points(work, group, joined(std::move(cells), known), format, Subgroup::check);
    if (!std::ranges::all_of(std::span(decoded.statuses).last(known.size()), is_point)) {
        work.report_fault("it refused a point that is known to be valid");
    }
    return decoded;
}

} // namespace pairwarp
