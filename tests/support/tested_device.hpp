// The backend that this run of a suite tests. ctest runs each suite once for every backend.
#pragma once

#include <string>

namespace pairwarp::test {

/// The id in PAIRWARP_TEST_DEVICE, or "cpu". Skips the whole run if that device cannot be used.
const std::string& tested_device();

/// Ends the process with the status that ctest shows as a skip.
[[noreturn]] void skip_run(const std::string& reason);

} // namespace pairwarp::test
