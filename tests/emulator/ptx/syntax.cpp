#include "ptx/syntax.hpp"

#include "failure.hpp"

#include <algorithm>
#include <bit>

namespace emulator {

std::optional<Type> find_type(std::string_view name) {
    if (name == "pred") {
        return Type{};
    }
    if (name.empty() || (name[0] != 'b' && name[0] != 'u' && name[0] != 's')) {
        return std::nullopt;
    }
    const std::string_view bits = name.substr(1);
    const u32 bytes = bits == "32" ? 4 : bits == "64" ? 8 : bits == "16" ? 2 : bits == "8" ? 1 : 0;
    return bytes == 0 ? std::nullopt : std::optional(Type{bytes, name[0] == 's'});
}

std::optional<Space> find_space(std::string_view name) {
    constexpr std::array<std::string_view, 5> names{"global", "const", "shared", "local", "param"};
    const auto* const found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        return std::nullopt;
    }
    return static_cast<Space>(found - names.begin());
}

Declaration parse_declaration(Lexer& lexer) {
    Declaration declared;
    if (lexer.accept(".align")) {
        declared.alignment = lexer.integer();
    }
    const std::string_view type_name = lexer.next();
    const std::optional<Type> type = find_type(type_name.substr(1));
    if (!type) {
        refuse("unsupported type", type_name);
    }
    if (lexer.accept(".ptr")) { // a hint about what a kernel's parameter points to
        lexer.accept(".global");
        if (lexer.accept(".align")) {
            lexer.integer();
        }
    }
    declared.type = *type;
    declared.name = lexer.next();
    declared.alignment = std::max<u64>(declared.alignment, type->bytes);
    declared.bytes = type->bytes;
    while (lexer.accept("[")) {
        declared.bytes *= lexer.peek() == "]" ? 0 : lexer.integer();
        lexer.expect("]");
    }
    if (!std::has_single_bit(declared.alignment) || declared.bytes >> 31U != 0) {
        refuse("bad size or alignment of", declared.name);
    }
    return declared;
}

Operand parse_operand(Lexer& lexer) {
    using Kind = Operand::Kind;
    Operand operand;
    if (lexer.peek() == "{" || lexer.peek() == "(") {
        const std::string_view close = lexer.next() == "{" ? "}" : ")";
        operand.kind = Kind::list;
        if (!lexer.accept(close)) {
            do {
                operand.items.push_back(parse_operand(lexer));
            } while (lexer.accept(","));
            lexer.expect(close);
        }
        return operand;
    }
    const bool is_address = lexer.accept("[");
    if (lexer.at_integer()) {
        operand.kind = Kind::number;
        operand.number = lexer.integer();
    } else {
        operand.kind = lexer.accept("!") ? Kind::negated : Kind::name;
        operand.name = lexer.next();
        if (lexer.accept("+") || lexer.peek() == "-") {
            operand.number = lexer.integer();
        }
    }
    if (is_address) {
        lexer.expect("]");
        operand.kind = Kind::address;
    } else if (lexer.accept("|")) {
        return {Kind::list, {}, 0, {operand, parse_operand(lexer)}};
    }
    return operand;
}

} // namespace emulator
