// Splits PTX into tokens: words, strings and single marks. Tokens are views of the text.
#pragma once

#include "machine/program.hpp"

#include <string_view>

namespace emulator {

/// A mnemonic with its modifiers is one word; each directive of a declaration is a word of its own.
/// Every method refuses the module if the text is not what it asks for.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) { advance(); }

    /// The next token, which is empty at the end of the text.
    [[nodiscard]] std::string_view peek() const { return token_; }
    [[nodiscard]] bool at_integer() const;
    [[nodiscard]] u32 line() const { return line_; }

    std::string_view next();

    /// Takes the next token if it is `token`.
    bool accept(std::string_view token) {
        const bool found = token_ == token;
        if (found) {
            advance();
        }
        return found;
    }

    void expect(std::string_view token);

    /// A decimal, octal, hexadecimal or binary literal, in two's complement if it has a sign.
    u64 integer();

    /// Skips the tokens that are left on the line of the next one.
    void skip_line();

private:
    void advance();
    void skip_blanks();

    std::string_view text_;
    std::size_t position_ = 0;
    std::string_view token_;
    u32 line_ = 1;
};

} // namespace emulator
