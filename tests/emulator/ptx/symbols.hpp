// The names of a module, and the nested scopes of the function that is being read.
#pragma once

#include "machine/program.hpp"

#include <string_view>
#include <unordered_map>

namespace emulator {

struct Symbol {
    enum class Kind : u8 {
        reg,       ///< `size` rows from `slot`
        parameter, ///< of a call, `size` bytes, kept in the rows from `slot`
        local,     ///< at byte `slot` of the frame
        variable,  ///< `variable`, which may be a kernel's parameter
        function,
    };
    Kind kind = Kind::reg;
    Slot slot = 0;
    u32 size = 0;
    const Variable* variable = nullptr;
    Function* function = nullptr;
};

class Symbols {
public:
    Symbols();

    /// Declares a name in the innermost scope. With a `count`, the registers `name<count>`.
    void declare(std::string_view name, const Symbol& symbol, u32 count = 0);

    [[nodiscard]] std::optional<Symbol> find(std::string_view name) const;

    /// Refuses the module if the name is not declared.
    [[nodiscard]] Symbol at(std::string_view name) const;

    void open_scope();
    void close_scope();

    /// Identifies the innermost scope, for labels, which may be used before they are declared.
    [[nodiscard]] u32 scope() const { return scope_; }
    /// The scope around `scope`. The module's is zero.
    [[nodiscard]] u32 parent(u32 scope) const { return scopes_[scope].parent; }

private:
    struct Entry {
        std::string_view name;
        Symbol symbol;
        u32 count;
    };
    struct Scope {
        u32 parent;
        std::size_t first_entry;
    };

    std::unordered_map<std::string_view, Symbol> module_;
    std::vector<Entry> entries_; ///< of the open scopes, the innermost last
    std::vector<Scope> scopes_{{0, 0}};
    u32 scope_ = 0;
};

} // namespace emulator
