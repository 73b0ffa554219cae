#include "ptx/movement.hpp"

#include "machine/access.hpp"

namespace emulator {
namespace {

/// Extends the low `type.bytes` of `in` to a word.
void extend(Builder& builder, Slot out, Slot in, Type type) {
    if (type.bytes >= 4) {
        builder.move(out, in);
    } else if (type.is_signed) {
        builder.compute("bfe.s32", out,
                        {in, builder.constant(0), builder.constant(8 * type.bytes)});
    } else {
        builder.compute("and.b32", out, {in, builder.constant((1U << 8 * type.bytes) - 1)});
    }
}

/// Fills the high row of a 64-bit register from its low row.
void extend_to_register(Builder& builder, const Value& out, bool is_signed) {
    if (out.words == 2 && is_signed) {
        builder.compute("shr.s32", out.high, {out.low, builder.constant(31)});
    } else if (out.words == 2) {
        builder.move(out.high, builder.constant(0));
    }
}

/// The registers may be wider than the types: the source is chopped and the result extended.
void decode_convert(Builder& builder, Statement& statement) {
    const Type to = statement.type();
    const Type from = statement.type();
    const auto& operands = statement.finish(2);
    const Value in = from.bytes == 8 ? builder.source(operands[1], 2) : builder.source(operands[1]);
    const Value out =
        to.bytes == 8 ? builder.destination(operands[0], 2) : builder.destination(operands[0]);
    extend(builder, out.low, in.low, from);
    extend(builder, out.low, out.low, to);
    if (to.bytes == 8 && from.bytes == 8) {
        builder.move(out.high, in.high);
    } else {
        extend_to_register(builder, out, to.bytes == 8 ? from.is_signed : to.is_signed);
    }
}

void decode_convert_address(Builder& builder, Statement& statement) {
    const bool to_space = statement.accept("to");
    const Space space = statement.space();
    if (space == Space::generic || !statement.accept("u64")) {
        statement.refuse_unknown();
    }
    const auto& operands = statement.finish(2);
    const Value in = builder.source(operands[1], 2);
    const Value out = builder.destination(operands[0], 2);
    builder.move(out.low, in.low);
    builder.compute(to_space ? "sub.u32" : "add.u32", out.high,
                    {in.high, builder.constant(window(space) >> 32U)});
}

/// `mov` between one register and a list of its parts.
void decode_pack(Builder& builder, Statement& statement) {
    const Type type = statement.type();
    const auto& operands = statement.finish(2);
    const bool packs = operands[1].kind == Operand::Kind::list;
    const std::vector<Operand>& parts = operands[packs ? 1 : 0].items;
    if ((parts.size() != 2 && parts.size() != 4) || type.bytes < parts.size()) {
        statement.refuse_unknown();
    }
    const Value whole = packs ? builder.destination(operands[0], type.words())
                              : builder.source(operands[1], type.words());
    const u32 bits = 8 * type.bytes / parts.size();
    for (u32 index = 0; index < parts.size(); ++index) {
        const Slot word = index * bits < 32 ? whole.low : whole.high;
        const Slot position = builder.constant(index * bits % 32);
        const Slot part =
            (packs ? builder.source(parts[index], 1) : builder.destination(parts[index], 1)).low;
        if (index * bits % 32 == 0) {
            builder.move(packs ? word : part, packs ? part : word);
        } else if (packs) {
            builder.compute("bfi.b32", word, {part, word, position, builder.constant(bits)});
        } else {
            builder.compute("shr.b32", part, {word, position});
        }
    }
}

/// The data of a load or store, as elements of at most a word.
struct Transfer {
    Space space = Space::generic;
    Type type;
    std::vector<Value> values;
    std::vector<Slot> elements;

    [[nodiscard]] u32 element_bytes() const { return std::min(type.bytes, 4U); }
};

Transfer parse_transfer(Builder& builder, Statement& statement, bool is_load) {
    Transfer transfer;
    statement.accept_any({"weak", "volatile"});
    transfer.space = statement.space();
    if (is_load) { // cache operators change no result
        statement.accept_any({"ca", "cg", "cs", "lu", "cv"});
        statement.accept("nc");
    } else {
        statement.accept_any({"wb", "cg", "cs", "wt"});
    }
    const u32 count = statement.accept("v2") ? 2 : statement.accept("v4") ? 4 : 1;
    transfer.type = statement.type();
    const Operand& data = statement.finish(2)[is_load ? 0 : 1];
    const bool is_list = data.kind == Operand::Kind::list;
    if (count != (is_list ? data.items.size() : 1) || count * transfer.type.bytes > 16) {
        statement.refuse_unknown();
    }
    for (u32 index = 0; index < count; ++index) {
        const Operand& item = is_list ? data.items[index] : data;
        const Value value = is_load ? builder.destination(item) : builder.source(item);
        transfer.values.push_back(value);
        transfer.elements.push_back(value.low);
        if (transfer.type.bytes == 8) {
            if (value.words == 1) {
                refuse("the type does not fit the operand", item.name);
            }
            transfer.elements.push_back(value.high);
        }
    }
    return transfer;
}

/// Emits an instruction whose first inputs are an address.
Instruction& emit_access(Builder& builder, Handler handler, const Operand& address, Space space) {
    require(address.kind == Operand::Kind::address, CUDA_ERROR_INVALID_PTX, "expected an address");
    if (space == Space::generic && !address.name.empty()) {
        const Symbol symbol = builder.symbols().at(address.name);
        space = symbol.kind == Symbol::Kind::variable ? symbol.variable->space
                : symbol.kind == Symbol::Kind::reg    ? Space::generic
                                                      : Space::local;
    }
    if (space == Space::parameter && !builder.function().is_kernel) {
        space = Space::local; // where a function's parameter goes when its address is taken
    }
    const Value base = builder.source({Operand::Kind::name, address.name, 0, {}});
    Instruction& op = builder.emit(handler, {}, {base.low, base.high});
    op.offset = static_cast<s32>(address.number);
    op.space = space;
    require(op.offset == static_cast<s64>(address.number), CUDA_ERROR_INVALID_PTX,
            "an offset does not fit 32 bits");
    return op;
}

/// The parameters of calls live in registers. Returns false if `address` is not in one.
bool transfer_parameter(Builder& builder, const Transfer& transfer, const Operand& address,
                        bool is_load) {
    if (transfer.space != Space::parameter) {
        return false;
    }
    const Symbol parameter = builder.symbols().at(address.name);
    if (parameter.kind != Symbol::Kind::parameter) {
        return false;
    }
    const u32 bytes = transfer.element_bytes();
    const u64 total = bytes * transfer.elements.size();
    if (address.number % total != 0 || address.number >= parameter.size ||
        address.number + total > parameter.size) {
        refuse("a misaligned or out-of-bounds access to", address.name);
    }
    u32 offset = address.number;
    for (const Slot element : transfer.elements) {
        const Slot word = parameter.slot + static_cast<Slot>(offset / 4);
        const Slot position = builder.constant(offset % 4 * 8);
        const Slot length = builder.constant(bytes * 8);
        if (bytes == 4) {
            builder.move(is_load ? element : word, is_load ? word : element);
        } else if (is_load) {
            builder.compute(transfer.type.is_signed ? "bfe.s32" : "bfe.u32", element,
                            {word, position, length});
        } else {
            builder.compute("bfi.b32", word, {element, word, position, length});
        }
        offset += bytes;
    }
    return true;
}

void decode_load(Builder& builder, Statement& statement) {
    const Transfer transfer = parse_transfer(builder, statement, true);
    const Operand& address = statement.operands()[1];
    if (!transfer_parameter(builder, transfer, address, true)) {
        const Handler handler = load_handler(transfer.element_bytes(), transfer.type.is_signed);
        Instruction& op = emit_access(builder, handler, address, transfer.space);
        for (const Slot element : transfer.elements) {
            op.out.at(op.outputs++) = element;
        }
    }
    if (transfer.type.bytes < 8) {
        for (const Value& value : transfer.values) {
            extend_to_register(builder, value, transfer.type.is_signed);
        }
    }
}

void decode_store(Builder& builder, Statement& statement) {
    const Transfer transfer = parse_transfer(builder, statement, false);
    const Operand& address = statement.operands()[0];
    if (!transfer_parameter(builder, transfer, address, false)) {
        Instruction& op =
            emit_access(builder, store_handler(transfer.element_bytes()), address, transfer.space);
        for (const Slot element : transfer.elements) {
            op.in.at(op.inputs++) = element;
        }
    }
}

/// `atom`, or `red`, which has no result.
void decode_atomic(Builder& builder, Statement& statement, bool has_result) {
    const Space space = statement.space();
    const std::string_view operation = statement.rest();
    const Handler handler = atomic_handler(operation);
    if (handler == nullptr) {
        statement.refuse_unknown();
    }
    const std::size_t address = has_result ? 1 : 0;
    const auto& operands = statement.finish(address + (operation.starts_with("cas") ? 3 : 2));
    const Slot out = has_result ? builder.destination(operands[0], 1).low : builder.fresh();
    const Slot first = builder.source(operands[address + 1], 1).low;
    const Slot last = builder.source(operands.back(), 1).low;
    Instruction& op = emit_access(builder, handler, operands[address], space);
    op.out[op.outputs++] = out;
    op.in[op.inputs++] = first;
    op.in[op.inputs++] = last;
}

bool has_list(const Statement& statement) {
    return std::any_of(statement.operands().begin(), statement.operands().end(),
                       [](const Operand& operand) { return operand.kind == Operand::Kind::list; });
}

} // namespace

bool decode_movement(Builder& builder, Statement& statement) {
    if (statement.accept("ld")) {
        decode_load(builder, statement);
    } else if (statement.accept("st")) {
        decode_store(builder, statement);
    } else if (statement.accept("cvt")) {
        decode_convert(builder, statement);
    } else if (statement.accept("cvta")) {
        decode_convert_address(builder, statement);
    } else if (statement.accept("atom")) {
        decode_atomic(builder, statement, true);
    } else if (statement.accept("red")) {
        decode_atomic(builder, statement, false);
    } else if (has_list(statement) && statement.accept("mov")) {
        decode_pack(builder, statement);
    } else {
        return false;
    }
    return true;
}

} // namespace emulator
