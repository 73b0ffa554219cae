#include "ptx/decoder.hpp"

#include "machine/collective.hpp"
#include "ptx/movement.hpp"

namespace emulator {

using Ending = Block::Ending;

void Decoder::decode(Statement statement) {
    if (!decode_movement(builder_, statement) && !decode_control(statement) &&
        !decode_collective(statement)) {
        decode_arithmetic(statement);
    }
}

bool Decoder::decode_control(Statement& statement) {
    const auto end_with = [&](Ending ending) {
        static_cast<void>(statement.finish(0));
        builder_.end_block(ending);
    };
    if (statement.accept("bra")) {
        statement.accept("uni");
        builder_.end_block({statement.finish(1)[0].name});
    } else if (statement.accept("brx")) {
        statement.accept("idx");
        statement.accept("uni");
        const auto& operands = statement.finish(2);
        const auto targets = branch_targets_.find(operands[1].name);
        if (targets == branch_targets_.end()) {
            refuse("unknown list of branch targets", operands[1].name);
        }
        builder_.end_block(targets->second, builder_.source(operands[0], 1).low);
    } else if (statement.accept("call")) {
        decode_call(statement);
    } else if (statement.accept("ret")) {
        statement.accept("uni");
        end_with(builder_.function().is_kernel ? Ending::exit : Ending::ret);
    } else if (statement.accept("exit")) {
        end_with(Ending::exit);
    } else if (statement.accept("trap")) {
        end_with(Ending::trap);
    } else {
        return false;
    }
    return true;
}

/// `call (results), function, (arguments)`, where either list may be missing.
void Decoder::decode_call(Statement& statement) {
    statement.accept("uni");
    const auto& operands = statement.operands();
    const std::size_t name = !operands.empty() && operands[0].kind == Operand::Kind::list ? 1 : 0;
    const bool has_arguments = operands.size() > name + 1;
    const Operand& callee = statement.finish(name + (has_arguments ? 2 : 1))[name];
    Block& block = builder_.block();
    block.callee = builder_.symbols().at(callee.name).function;
    if (block.callee == nullptr || block.callee->is_kernel) {
        refuse("cannot call", callee.name);
    }
    if (name == 1) {
        block.results = parameter_slots(operands.front());
    }
    if (has_arguments) {
        block.arguments = parameter_slots(operands.back());
    }
    builder_.end_block(Ending::call);
    carry_holds_ = Carry::none;
}

std::vector<Slot> Decoder::parameter_slots(const Operand& list) {
    std::vector<Slot> slots;
    for (const Operand& item : list.items) {
        const Symbol parameter = builder_.symbols().at(item.name);
        if (parameter.kind != Symbol::Kind::parameter) {
            refuse("a call takes only .param variables, not", item.name);
        }
        for (u32 offset = 0; offset < parameter.size; offset += 4) {
            slots.push_back(parameter.slot + static_cast<Slot>(offset / 4));
        }
    }
    return slots;
}

bool Decoder::decode_collective(Statement& statement) {
    const auto word = [&](const Operand& operand) { return builder_.source(operand, 1).low; };
    const auto result = [&](const Operand& operand) {
        return builder_.destination(operand, 1).low;
    };
    const auto handler_for = [&](Handler (*find)(std::string_view)) {
        const Handler handler = statement.accept("sync") ? find(statement.rest()) : nullptr;
        if (handler == nullptr) {
            statement.refuse_unknown();
        }
        builder_.gather(statement.operands().empty() ? 0 : word(statement.operands().back()));
        return handler;
    };
    if (statement.accept("shfl")) {
        const Handler handler = handler_for(shuffle_handler);
        const auto& operands = statement.finish(5);
        const auto in = {word(operands[1]), word(operands[2]), word(operands[3]),
                         word(operands[4])};
        const std::vector<Operand>& pair = operands[0].items;
        if (pair.size() == 2) {
            builder_.emit(handler, {result(pair[0]), result(pair[1])}, in);
        } else {
            builder_.emit(handler, {result(operands[0])}, in);
        }
    } else if (statement.accept("vote")) {
        const Handler handler = handler_for(vote_handler);
        const auto& operands = statement.finish(3);
        builder_.emit(handler, {result(operands[0])}, {word(operands[1]), word(operands[2])});
    } else if (statement.mnemonic() == "activemask.b32") {
        statement.rest();
        builder_.emit(active_mask_handler(), {result(statement.finish(1)[0])}, {});
    } else if (statement.accept_any({"bar", "barrier"})) {
        decode_barrier(statement);
    } else if (statement.accept("membar")) { // a launch runs on one thread, in program order
        statement.accept_any({"cta", "gl", "sys"});
        static_cast<void>(statement.finish(0));
    } else {
        return false;
    }
    return true;
}

void Decoder::decode_barrier(Statement& statement) {
    const bool within_warp = statement.accept("warp");
    if (!statement.accept("sync")) {
        statement.refuse_unknown();
    }
    statement.accept("aligned");
    const Slot operand = builder_.source(statement.finish(1)[0], 1).low;
    builder_.gather(within_warp ? operand : builder_.constant(~0U));
    if (!within_warp) {
        builder_.block().selector = operand;
        builder_.end_block(Ending::barrier);
    }
}

void Decoder::decode_arithmetic(Statement& statement) {
    const Form* const form = find_form(statement.mnemonic());
    if (form == nullptr) {
        statement.refuse_unknown();
    }
    statement.rest();
    const auto& operands = statement.finish(1 + form->sources);

    Instruction op;
    const auto append = [](auto& slots, u8& count, const Value& value, u32 words) {
        slots.at(count++) = value.low;
        if (words == 2) {
            slots.at(count++) = value.high;
        }
    };
    for (u32 index = 0; index < form->sources; ++index) {
        const u32 words = form->source_words[index];
        append(op.in, op.inputs, builder_.source(operands[1 + index], words), words);
    }
    append(op.out, op.outputs, builder_.destination(operands[0], form->result_words),
           form->result_words);
    if (form->carry != Carry::none) {
        // The hardware keeps a borrow as its complement, so a chain must not change its kind.
        if (form->reads_carry && carry_holds_ != form->carry) {
            refuse("no instruction of the same kind sets the carry for", statement.mnemonic());
        }
        carry_holds_ = form->carry;
        op.in.at(op.inputs++) = form->reads_carry ? carry_ : builder_.constant(0);
        op.out.at(op.outputs++) = form->writes_carry ? carry_ : builder_.fresh();
    }
    op.handler = form->handler;
    op.multiplier =
        statement.mnemonic().starts_with("mad.hi") || statement.mnemonic().starts_with("madc.hi");

    builder_.block().wide_multiplies += form->wide_multiplies;
    builder_.emit(op);
}

} // namespace emulator
