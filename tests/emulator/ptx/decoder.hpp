// Translates the statements of one function into instructions and blocks.
#pragma once

#include "ptx/builder.hpp"
#include "ptx/statement.hpp"

namespace emulator {

class Decoder {
public:
    explicit Decoder(Builder& builder) : builder_(builder), carry_(builder.fresh()) {}

    /// Refuses the module unless it knows the opcode and every modifier.
    void decode(Statement statement);

    /// Records a `.branchtargets` list.
    void add_branch_targets(std::string_view name, std::vector<std::string_view> labels) {
        branch_targets_[name] = std::move(labels);
    }

private:
    bool decode_control(Statement& statement);
    void decode_call(Statement& statement);
    std::vector<Slot> parameter_slots(const Operand& list);
    bool decode_collective(Statement& statement);
    void decode_barrier(Statement& statement);
    void decode_arithmetic(Statement& statement);

    Builder& builder_;
    Slot carry_;
    Carry carry_holds_ = Carry::none;
    std::map<std::string_view, std::vector<std::string_view>> branch_targets_;
};

} // namespace emulator
