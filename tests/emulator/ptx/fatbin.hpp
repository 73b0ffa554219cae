// Finds the PTX in what is handed to cuModuleLoadData.
#pragma once

#include <string_view>

namespace emulator {

/// The PTX for the newest target that a card of `capability` (90 for 9.0) can run. `image` is an
/// uncompressed fat binary or NUL-terminated PTX. Machine code is ignored.
std::string_view find_ptx(const void* image, int capability);

} // namespace emulator
