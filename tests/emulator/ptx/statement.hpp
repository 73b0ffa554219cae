// One PTX instruction as written, with its modifiers taken off one by one.
#pragma once

#include "failure.hpp"
#include "ptx/syntax.hpp"

#include <algorithm>
#include <utility>

namespace emulator {

class Statement {
public:
    Statement(std::string_view mnemonic, const std::vector<Operand>& operands)
        : mnemonic_(mnemonic), rest_(mnemonic), operands_(operands) {}

    [[nodiscard]] std::string_view mnemonic() const { return mnemonic_; }
    [[nodiscard]] const std::vector<Operand>& operands() const { return operands_; }

    /// Takes the next part of the mnemonic if it is `part`.
    bool accept(std::string_view part) {
        const bool found = peek() == part;
        if (found) {
            take();
        }
        return found;
    }

    bool accept_any(std::initializer_list<std::string_view> parts) {
        return std::any_of(parts.begin(), parts.end(), [&](auto part) { return accept(part); });
    }

    /// Takes a state space if there is one.
    Space space() {
        const std::optional<Space> found = find_space(peek());
        if (found) {
            take();
        }
        return found.value_or(Space::generic);
    }

    Type type() {
        const std::optional<Type> found = find_type(take());
        if (!found) {
            refuse_unknown();
        }
        return *found;
    }

    /// Takes all that is left of the mnemonic.
    std::string_view rest() { return std::exchange(rest_, {}); }

    /// Refuses the module unless every modifier has been taken. Gives exactly `count` operands.
    [[nodiscard]] const std::vector<Operand>& finish(std::size_t count) const {
        if (!rest_.empty()) {
            refuse_unknown();
        }
        if (operands_.size() != count) {
            refuse("the wrong number of operands for", mnemonic_);
        }
        return operands_;
    }

    [[noreturn]] void refuse_unknown() const { refuse("unsupported instruction", mnemonic_); }

private:
    [[nodiscard]] std::string_view peek() const { return rest_.substr(0, rest_.find('.')); }

    std::string_view take() {
        const std::string_view part = peek();
        rest_.remove_prefix(std::min(part.size() + 1, rest_.size()));
        return part;
    }

    std::string_view mnemonic_;
    std::string_view rest_;
    const std::vector<Operand>& operands_;
};

} // namespace emulator
