// Signatures by keys that are no secret.
#pragma once

#include "protocols/bls/suite.hpp"
#include "scheduling/scheduler.hpp"

namespace pairwarp {

/// See testing::sample. Nothing here is constant-time.
testing::Sample make_sample(const Scheduler& scheduler, const Signing& signing, std::size_t rows,
                            std::uint64_t seed, const Progress& progress);

} // namespace pairwarp
