#include "ptx/symbols.hpp"

#include "failure.hpp"

#include <charconv>

namespace emulator {

Symbols::Symbols() {
    for (std::size_t index = 0; index < special_registers.size(); ++index) {
        declare(special_registers[index], {Symbol::Kind::reg, special_slot(index), 1});
    }
}

void Symbols::declare(std::string_view name, const Symbol& symbol, u32 count) {
    if (scope_ != 0) {
        entries_.push_back({name, symbol, count});
    } else if (!module_.emplace(name, symbol).second) {
        refuse("a second declaration of", name);
    }
}

std::optional<Symbol> Symbols::find(std::string_view name) const {
    std::size_t digits = name.size();
    while (digits > 0 && name[digits - 1] >= '0' && name[digits - 1] <= '9') {
        --digits;
    }
    const std::string_view stem = name.substr(0, digits);
    u32 index = ~0U;
    std::from_chars(stem.end(), name.end(), index);

    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
        if (entry->count == 0 && entry->name == name) {
            return entry->symbol;
        }
        if (index < entry->count && entry->name == stem) {
            Symbol member = entry->symbol;
            member.slot += static_cast<Slot>(index * member.size);
            return member;
        }
    }
    const auto found = module_.find(name);
    return found == module_.end() ? std::nullopt : std::optional(found->second);
}

Symbol Symbols::at(std::string_view name) const {
    const std::optional<Symbol> symbol = find(name);
    if (!symbol) {
        refuse("unknown name", name);
    }
    return *symbol;
}

void Symbols::open_scope() {
    scopes_.push_back({scope_, entries_.size()});
    scope_ = scopes_.size() - 1;
}

void Symbols::close_scope() {
    entries_.resize(scopes_[scope_].first_entry);
    scope_ = scopes_[scope_].parent;
}

} // namespace emulator
