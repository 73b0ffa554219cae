// What becomes of one row.
#pragma once

#include "pairwarp/result.hpp"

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

/// For an argument in which the point at infinity is no fault.
constexpr Status allow_infinity(Status status) {
    return status == Status::infinity ? Status::valid : status;
}

} // namespace pairwarp
