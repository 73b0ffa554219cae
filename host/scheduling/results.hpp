// Where a job's chunks put what they find.
#pragma once

#include "pairwarp/column.hpp"
#include "pairwarp/result.hpp"

#include <mutex>

namespace pairwarp {

/// Room for `rows` verdicts, none of which is written yet.
inline Result undecided_result(std::size_t rows) {
    return {std::vector<Status>(rows), std::vector<Argument>(rows), ""};
}

/// A matrix whose memory is first touched by the chunks that fill it, while their kernels run.
/// Clearing gigabytes beforehand would keep the device waiting, and could not be cancelled.
class GrowingMatrix {
public:
    GrowingMatrix(std::size_t rows, std::size_t width);

    /// The bytes of rows [begin, end), which stay where they are. Safe to call from any thread.
    std::span<std::uint8_t> rows(std::size_t begin, std::size_t end);

    /// Once every row has been asked for.
    Matrix finish() && { return std::move(matrix_); }

private:
    Matrix matrix_;
    std::mutex mutex_;
};

} // namespace pairwarp
