// Builds one function from virtual registers, instructions and blocks.
#pragma once

#include "machine/arithmetic.hpp"
#include "ptx/symbols.hpp"
#include "ptx/syntax.hpp"

#include <map>

namespace emulator {

/// The rows of an operand. The high row of a narrow source is the constant zero. Numbers,
/// addresses and the sink fit any type, and have zero `words`.
struct Value {
    Slot low;
    Slot high = constant_slot(0);
    u32 words = 1;
};

/// What the functions of one module share while it is read.
struct ModuleContext {
    Program program;
    Symbols symbols;
    std::unordered_map<u32, Slot> constants{{0, constant_slot(0)}};
};

class Builder {
public:
    Builder(ModuleContext& module, Function& function);

    [[nodiscard]] Symbols& symbols() const { return module_.symbols; }
    [[nodiscard]] Function& function() const { return function_; }

    // Operands.

    Slot constant(u32 value);
    /// The first of `count` new virtual registers.
    Slot fresh(u32 count = 1);
    /// Reserves local memory, and gives its offset in the frame.
    s32 reserve_frame(u64 bytes, u64 alignment);

    /// A register, a number or a variable's address, as wide as it was declared.
    Value source(const Operand& operand);
    /// The same, which must fit `words` rows.
    Value source(const Operand& operand, u32 words);
    /// A register that can be written, or the sink `_`.
    Value destination(const Operand& operand);
    Value destination(const Operand& operand, u32 words);

    // Instructions.

    /// Counts one PTX instruction, which the following calls translate.
    void begin_statement(u32 line);
    Instruction& emit(const Instruction& op);
    Instruction& emit(Handler handler, std::initializer_list<Slot> out,
                      std::initializer_list<Slot> in);
    /// Emits a one-word instruction of `find_form`.
    void compute(std::string_view mnemonic, Slot out, std::initializer_list<Slot> in);
    void move(Slot out, Slot in);

    // Blocks.

    [[nodiscard]] Block& block() const { return function_.blocks.back(); }
    /// Ends the block and opens the next, which is its successor if `ending` returns there.
    void end_block(Block::Ending ending);
    /// Ends the block with a jump to one label, or a branch among several by `selector`.
    void end_block(const std::vector<std::string_view>& labels, Slot selector = constant_slot(0));
    void place_label(std::string_view name);

    /// Makes what is emitted up to `end_guard` depend on a predicate.
    u32 begin_guard(const Operand& predicate);
    void end_guard(u32 guard);

    /// Makes the next instruction wait for the lanes in the mask `members`, unless the block
    /// already has.
    void gather(Slot members);

    /// Ends the function and resolves its labels. Gives the number of virtual registers.
    u32 finish();

private:
    struct LabelUse {
        u32 block;
        u32 scope;
        std::string_view name;
    };

    Value address_of(std::string_view name, const Symbol& symbol, u64 offset);
    s32 spill_parameter(const Symbol& parameter);

    ModuleContext& module_;
    Function& function_;
    Slot registers_ = 0;
    u32 line_ = 0;
    std::map<std::pair<u32, std::string_view>, u32> labels_; ///< by scope and name
    std::vector<LabelUse> label_uses_;
    std::map<Slot, s32> spilled_;
};

} // namespace emulator
