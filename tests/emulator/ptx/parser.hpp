// Reads a PTX module.
#pragma once

#include "machine/program.hpp"

#include <string_view>

namespace emulator {

/// Decodes and links all of `text`, for a driver such as 13000. Throws a Failure that names the
/// line if anything in it is wrong or unknown.
Program parse_program(std::string_view text, int driver_version);

} // namespace emulator
