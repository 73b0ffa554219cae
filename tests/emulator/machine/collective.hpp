// The instructions that pass values between lanes. The warp has gathered their members beforehand.
#pragma once

#include "machine/program.hpp"

#include <string_view>

namespace emulator {

/// `shfl.sync.<mode>`, or null for an unknown mode. The inputs are the value, the lane, the clamp
/// and the members; the outputs are the value and, if asked for, whether its lane was in range.
Handler shuffle_handler(std::string_view mode);

/// `vote.sync.<mode>`, or null for an unknown mode. The inputs are the predicate and the members.
Handler vote_handler(std::string_view mode);

Handler active_mask_handler();

} // namespace emulator
