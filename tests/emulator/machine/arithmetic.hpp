// The instructions that compute each lane's result from that lane's operands.
#pragma once

#include "machine/program.hpp"

#include <string_view>

namespace emulator {

enum class Carry : u8 { none, add, subtract };

/// One instruction with all its modifiers, such as `madc.hi.cc.u32`.
struct Form {
    Handler handler = nullptr;
    u8 result_words = 0;
    u8 sources = 0;
    std::array<u8, 4> source_words{};
    u8 wide_multiplies = 0;

    /// Unless `none`, the handler takes a carry as its last input and gives one as its last output.
    Carry carry = Carry::none;
    bool reads_carry = false;
    bool writes_carry = false;
};

/// Null if the emulator does not know the opcode, or one of its modifiers.
const Form* find_form(std::string_view mnemonic);

} // namespace emulator
