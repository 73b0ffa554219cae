// The one exception of the emulator. It becomes a CUresult at the edge of the driver API.
#pragma once

// The library hides its symbols, except for those that cuda.h declares.
#pragma GCC visibility push(default)
#include <cuda.h>
#pragma GCC visibility pop

#include <stdexcept>
#include <string>
#include <string_view>

namespace emulator {

struct Failure : std::runtime_error {
    Failure(CUresult result, const std::string& why) : std::runtime_error(why), code(result) {}
    CUresult code;
};

/// Throws a Failure unless `condition` holds.
inline void require(bool condition, CUresult code, const char* why) {
    if (!condition) {
        throw Failure(code, why);
    }
}

/// Refuses the module that is being loaded, quoting the text at fault.
[[noreturn]] inline void refuse(std::string_view why, std::string_view text) {
    throw Failure(CUDA_ERROR_INVALID_PTX, std::string(why) + " '" + std::string(text) + "'");
}

} // namespace emulator
