#include "ptx/builder.hpp"

#include "failure.hpp"
#include "machine/access.hpp"

#include <algorithm>

namespace emulator {

using Ending = Block::Ending;

Builder::Builder(ModuleContext& module, Function& function) : module_(module), function_(function) {
    function.blocks.emplace_back(); // the entry, which no branch returns to
    end_block(Ending::jump);
}

Slot Builder::constant(u32 value) {
    std::vector<u32>& pool = module_.program.constants;
    const auto [entry, is_new] = module_.constants.try_emplace(value, constant_slot(pool.size()));
    if (is_new) {
        pool.push_back(value);
    }
    return entry->second;
}

Slot Builder::fresh(u32 count) {
    require(count < (1U << 26U) - registers_, CUDA_ERROR_INVALID_PTX, "too many registers");
    registers_ += static_cast<Slot>(count);
    return registers_ - static_cast<Slot>(count);
}

s32 Builder::reserve_frame(u64 bytes, u64 alignment) {
    constexpr u64 local_memory_limit = 512 * 1024;
    const u64 offset = round_up(function_.frame_bytes, alignment);
    require(offset + bytes <= local_memory_limit, CUDA_ERROR_INVALID_PTX,
            "a frame takes more than 512 KiB of local memory");
    function_.frame_bytes = offset + bytes;
    return static_cast<s32>(offset);
}

Value Builder::source(const Operand& operand) {
    if (operand.kind == Operand::Kind::number || operand.name.empty()) {
        require(operand.kind != Operand::Kind::list, CUDA_ERROR_INVALID_PTX, "an unexpected list");
        return {constant(operand.number), constant(operand.number >> 32U), 0};
    }
    const Symbol symbol = symbols().at(operand.name);
    if (symbol.kind != Symbol::Kind::reg) {
        return address_of(operand.name, symbol, operand.number);
    }
    if (operand.number != 0) {
        refuse("an offset from the register", operand.name);
    }
    if (operand.kind == Operand::Kind::negated) {
        const Slot negated = fresh();
        compute("not.pred", negated, {symbol.slot});
        return {negated};
    }
    return symbol.size == 2 ? Value{symbol.slot, symbol.slot + 1, 2} : Value{symbol.slot};
}

Value Builder::source(const Operand& operand, u32 words) {
    const Value value = source(operand);
    if (operand.kind == Operand::Kind::address || (value.words != 0 && value.words != words)) {
        refuse("the type does not fit the operand", operand.name);
    }
    return value;
}

Value Builder::destination(const Operand& operand) {
    if (operand.name == "_") {
        return {fresh(), fresh(), 0};
    }
    const Value value = source(operand);
    if (operand.kind != Operand::Kind::name || value.words == 0 || value.low < 0) {
        refuse("cannot write to", operand.name);
    }
    return value;
}

Value Builder::destination(const Operand& operand, u32 words) {
    const Value value = destination(operand);
    if (value.words != 0 && value.words != words) {
        refuse("the type does not fit the operand", operand.name);
    }
    return value;
}

Value Builder::address_of(std::string_view name, const Symbol& symbol, u64 offset) {
    if (symbol.kind == Symbol::Kind::function) {
        refuse("unsupported: the address of the function", name);
    }
    if (symbol.kind == Symbol::Kind::variable) {
        if (symbol.variable->space == Space::shared) {
            function_.shared.push_back(symbol.variable);
        }
        const u64 address = symbol.variable->address + offset;
        return {constant(address), constant(address >> 32U), 0};
    }
    const s32 start = symbol.kind == Symbol::Kind::local ? symbol.slot : spill_parameter(symbol);
    const Slot address = fresh();
    emit(frame_address_handler(), {address}, {}).offset = start + static_cast<s32>(offset);
    return {address, constant(0), 0};
}

/// A parameter whose address is taken is copied to the frame on entry, as the PTX ISA describes.
s32 Builder::spill_parameter(const Symbol& parameter) {
    require(std::count(function_.parameters.begin(), function_.parameters.end(), parameter.slot) !=
                0,
            CUDA_ERROR_INVALID_PTX, "unsupported: the address of an argument or a result");
    const auto [entry, is_new] = spilled_.try_emplace(parameter.slot);
    if (is_new) {
        entry->second = reserve_frame(round_up(parameter.size, 4), 16);
        const Slot address = fresh();
        const std::size_t emitted = block().instructions.size();
        emit(frame_address_handler(), {address}, {}).offset = entry->second;
        for (s32 word = 0; word * 4 < static_cast<s32>(parameter.size); ++word) {
            Instruction& store =
                emit(store_handler(4), {}, {address, constant(0), parameter.slot + word});
            store.offset = word * 4;
            store.space = Space::local;
        }
        std::vector<Instruction>& here = block().instructions;
        std::copy_n(&here[emitted], here.size() - emitted,
                    std::back_inserter(function_.blocks[0].instructions));
        here.resize(emitted);
    }
    return entry->second;
}

void Builder::begin_statement(u32 line) {
    line_ = line;
    if (block().statements++ == 0) {
        block().line = line;
    }
}

Instruction& Builder::emit(const Instruction& op) {
    Instruction& emitted = block().instructions.emplace_back(op);
    emitted.line = line_;
    return emitted;
}

Instruction& Builder::emit(Handler handler, std::initializer_list<Slot> out,
                           std::initializer_list<Slot> in) {
    Instruction& op = emit({handler});
    op.outputs = std::copy(out.begin(), out.end(), op.out.begin()) - op.out.begin();
    op.inputs = std::copy(in.begin(), in.end(), op.in.begin()) - op.in.begin();
    return op;
}

void Builder::compute(std::string_view mnemonic, Slot out, std::initializer_list<Slot> in) {
    emit(find_form(mnemonic)->handler, {out}, in);
}

void Builder::move(Slot out, Slot in) {
    static const Handler handler = find_form("mov.b32")->handler;
    if (out != in) {
        emit(handler, {out}, {in});
    }
}

void Builder::end_block(Ending ending) {
    block().ending = ending;
    if (ending != Ending::ret && ending != Ending::exit && ending != Ending::trap) {
        block().successors.push_back(function_.blocks.size());
    }
    function_.blocks.emplace_back().line = line_;
}

void Builder::end_block(const std::vector<std::string_view>& labels, Slot selector) {
    block().ending = selector == constant_slot(0) ? Ending::jump : Ending::branch;
    block().selector = selector;
    for (const std::string_view name : labels) {
        label_uses_.push_back(
            {static_cast<u32>(function_.blocks.size() - 1), symbols().scope(), name});
    }
    function_.blocks.emplace_back().line = line_;
}

void Builder::place_label(std::string_view name) {
    end_block(Ending::jump);
    if (!labels_.try_emplace({symbols().scope(), name}, function_.blocks.size() - 1).second) {
        refuse("a second label", name);
    }
}

u32 Builder::begin_guard(const Operand& predicate) {
    const Slot selector = source(predicate, 1).low;
    block().selector = selector;
    end_block(Ending::branch);
    return function_.blocks.size() - 2;
}

void Builder::end_guard(u32 guard) {
    end_block(Ending::jump);
    std::vector<u32>& successors = function_.blocks[guard].successors;
    successors.insert(successors.begin(), function_.blocks.size() - 1);
}

void Builder::gather(Slot members) {
    const auto changes_members = [&](const Instruction& op) {
        return std::count(op.out.begin(), op.out.begin() + op.outputs, members) != 0;
    };
    const std::vector<Instruction>& so_far = block().instructions;
    if (block().members != members || std::any_of(so_far.begin(), so_far.end(), changes_members)) {
        end_block(Ending::jump);
        block().members = members;
    }
}

u32 Builder::finish() {
    block().ending = function_.is_kernel ? Ending::exit : Ending::ret;
    for (const LabelUse& use : label_uses_) {
        u32 scope = use.scope;
        while (!labels_.contains({scope, use.name})) {
            if (scope == 0) {
                refuse("unknown label", use.name);
            }
            scope = symbols().parent(scope);
        }
        function_.blocks[use.block].successors.push_back(labels_.at({scope, use.name}));
    }
    return registers_;
}

} // namespace emulator
