#include "ptx/optimize.hpp"

#include "machine/access.hpp"
#include "machine/arithmetic.hpp"
#include "machine/chains.hpp"

#include <span>

namespace emulator {
namespace {

bool is_move(const Instruction& op) {
    static const Handler move = find_form("mov.b32")->handler;
    return op.handler == move;
}

/// Within each block, reads the original in place of a copy, while neither has changed.
class CopyPropagation {
public:
    explicit CopyPropagation(u32 registers) : registers_(registers) {}

    void apply(Block& block) {
        block_start_ = ++time_;
        for (Instruction& op : block.instructions) {
            read({op.in.data(), op.inputs});
            ++time_;
            for (const Slot out : std::span(op.out.data(), op.outputs)) {
                registers_[out].written = time_;
                registers_[out].original = is_move(op) ? op.in[0] : out;
            }
        }
        read(block.arguments);
        read({&block.selector, 1});
        if (block.members) {
            keep(*block.members);
        }
    }

    /// Notes that something reads `slot` as it is.
    void keep(Slot slot) {
        if (slot >= 0) {
            registers_[slot].is_read = true;
        }
    }

    [[nodiscard]] bool is_read(Slot slot) const { return registers_[slot].is_read; }

private:
    struct Register {
        u32 written = 0;
        Slot original = 0;
        bool is_read = false;
    };

    void read(std::span<Slot> slots) {
        for (Slot& slot : slots) {
            if (slot >= 0) {
                const Register& copy = registers_[slot];
                if (copy.written > block_start_ &&
                    (copy.original < 0 || registers_[copy.original].written < copy.written)) {
                    slot = copy.original;
                }
            }
            keep(slot);
        }
    }

    std::vector<Register> registers_;
    u32 time_ = 0;
    u32 block_start_ = 0;
};

void fuse_products(std::vector<Instruction>& instructions) {
    std::vector<Instruction> fused;
    for (const Instruction& op : instructions) {
        if (fused.empty() || !fuse_product(fused.back(), op)) {
            fused.push_back(op);
        }
    }
    instructions = std::move(fused);
}

void form_runs(std::vector<Instruction>& instructions) {
    constexpr u32 longest_run = 255;
    for (std::size_t first = 0; first < instructions.size(); first += instructions[first].run) {
        Instruction* const run = &instructions[first];
        Handler handler = run->handler;
        for (; run->run < longest_run && first + run->run < instructions.size(); ++run->run) {
            const Instruction& previous = run[run->run - 1];
            const Instruction& next = run[run->run];
            if (const Handler chain = chain_handler(previous, next)) {
                handler = chain;
            } else if (!continues_access(previous, next)) {
                break;
            }
        }
        run->handler = handler;
    }
}

} // namespace

void optimize(Function& function, u32 virtual_registers) {
    CopyPropagation copies(virtual_registers);
    for (Block& block : function.blocks) {
        copies.apply(block);
    }
    for (const Slot result : function.results) {
        copies.keep(result);
    }
    for (Block& block : function.blocks) {
        std::erase_if(block.instructions, [&](const Instruction& op) {
            return is_move(op) && !copies.is_read(op.out[0]);
        });
        fuse_products(block.instructions);
        form_runs(block.instructions);
    }
}

} // namespace emulator
