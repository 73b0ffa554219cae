// The instructions that touch memory. The address is in[1]:in[0] plus `offset`, in `space`.
#pragma once

#include "machine/program.hpp"

#include <string_view>

namespace emulator {

/// Loads one element of 1, 2 or 4 bytes into each output, extended to a word.
Handler load_handler(u32 element_bytes, bool is_signed);

/// Stores one element of 1, 2 or 4 bytes from each input after the address.
Handler store_handler(u32 element_bytes);

/// Whether the handler of a load or store can take `next` in the same run as `previous`.
bool continues_access(const Instruction& previous, const Instruction& next);

/// `atom` on a word, for an operation and type such as "add.u32". Null if there is no such.
Handler atomic_handler(std::string_view operation);

/// Gives the local address of byte `offset` of the running function's frame.
Handler frame_address_handler();

} // namespace emulator
