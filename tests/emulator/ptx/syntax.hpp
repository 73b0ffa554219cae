// The small phrases of PTX: types, declarations and operands.
#pragma once

#include "ptx/lexer.hpp"

namespace emulator {

struct Type {
    u32 bytes = 4;
    bool is_signed = false;

    /// Rows of the register file.
    [[nodiscard]] u32 words() const { return bytes == 8 ? 2 : 1; }
};

/// For "u32", "pred" and the like. There are no floating-point types.
std::optional<Type> find_type(std::string_view name);

/// For "global", "const" and the like.
std::optional<Space> find_space(std::string_view name);

/// What follows a state space: `.align 8 .b8 name[16]`.
struct Declaration {
    std::string_view name;
    Type type;
    u64 alignment = 1;
    u64 bytes = 0; ///< zero for `name[]`
};

Declaration parse_declaration(Lexer& lexer);

struct Operand {
    enum class Kind : u8 {
        name,    ///< `name` or `name+number`
        negated, ///< `!name`
        number,
        address, ///< `[name+number]`, where either may be missing
        list,    ///< `{items}`, `(items)` or `item|item`
    };
    Kind kind = Kind::name;
    std::string_view name;
    u64 number = 0;
    std::vector<Operand> items;
};

Operand parse_operand(Lexer& lexer);

constexpr u64 round_up(u64 value, u64 multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

} // namespace emulator
