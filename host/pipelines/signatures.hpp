// Signature verification, from bytes to verdicts.
#pragma once

#include "pipelines/scheduler.hpp"
#include "pipelines/suite.hpp"

namespace pairwarp {

/// Columns of equal length.
struct SignedRows {
    const Column& pubkeys;
    const Column& messages;
    const Column& signatures;
    Argument signature_name; ///< what a fault in the last column is blamed on
};

Result verify_rows(const Scheduler& scheduler, const Signing& signing, const SignedRows& rows,
                   std::uint32_t security_bits, const Progress& progress);

struct Signed {
    std::vector<std::uint8_t> pubkeys;
    std::vector<std::uint8_t> signatures;
};

/// The keys of `secrets`, and their signatures on `messages`. For test data alone: nothing here is
/// constant-time.
Signed sign_rows(Workspace& work, const Signing& signing, Bytes secrets, const Column& messages);

/// For Job::elements_per_row. The peak is a search in which every row fails.
constexpr std::size_t elements_per_signature = 160;

} // namespace pairwarp
