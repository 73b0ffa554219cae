#include "ptx/lexer.hpp"

#include "failure.hpp"

#include <algorithm>
#include <charconv>

namespace emulator {
namespace {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || is_digit(c) || (c >= 'A' && c <= 'Z') || c == '_' ||
           c == '%' || c == '$';
}

} // namespace

bool Lexer::at_integer() const {
    return token_ == "-" || (!token_.empty() && is_digit(token_[0]));
}

std::string_view Lexer::next() {
    require(!token_.empty(), CUDA_ERROR_INVALID_PTX, "the text ends too early");
    const std::string_view token = token_;
    advance();
    return token;
}

void Lexer::expect(std::string_view token) {
    if (!accept(token)) {
        refuse("expected '" + std::string(token) + "' in place of", token_);
    }
}

u64 Lexer::integer() {
    const bool negative = accept("-");
    std::string_view digits = token_;
    digits.remove_suffix(digits.ends_with('U') ? 1 : 0);
    int base = digits.starts_with('0') ? 8 : 10;
    if (base == 8 && digits.size() > 2 && std::string_view("xXbB").find(digits[1]) < 4) {
        base = digits[1] == 'x' || digits[1] == 'X' ? 16 : 2;
        digits.remove_prefix(2);
    }
    u64 value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
    if (error != std::errc{} || end != digits.end()) {
        refuse("expected an integer in place of", token_);
    }
    advance();
    return negative ? 0 - value : value;
}

void Lexer::skip_line() {
    for (const u32 line = line_; line_ == line && !token_.empty();) {
        advance();
    }
}

void Lexer::skip_blanks() {
    while (position_ < text_.size()) {
        const char c = text_[position_];
        if (c == ' ' || c == '\t' || c == '\n' || c == '\r') {
            line_ += c == '\n' ? 1 : 0;
            ++position_;
        } else if (c == '/' && text_.substr(position_, 2) == "//") {
            position_ = std::min(text_.find('\n', position_), text_.size());
        } else if (c == '/' && text_.substr(position_, 2) == "/*") {
            const std::size_t end = text_.find("*/", position_ + 2);
            require(end != std::string_view::npos, CUDA_ERROR_INVALID_PTX, "a comment has no end");
            line_ += std::count(text_.begin() + position_, text_.begin() + end, '\n');
            position_ = end + 2;
        } else {
            return;
        }
    }
}

void Lexer::advance() {
    skip_blanks();
    const std::size_t start = position_;
    if (start < text_.size()) {
        const char first = text_[position_++];
        if (first == '"') {
            position_ = std::min(text_.find('"', position_), text_.size() - 1) + 1;
        } else if (first == '.' || is_word_character(first)) {
            while (position_ < text_.size() && (is_word_character(text_[position_]) ||
                                                (text_[position_] == '.' && first != '.'))) {
                ++position_;
            }
        }
    }
    token_ = text_.substr(start, position_ - start);
}

} // namespace emulator
