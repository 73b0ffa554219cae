#include "reference/coprocessor/assembler.hpp"

#include "reference/coprocessor/allocation.hpp"
#include "reference/coprocessor/microcode.hpp"
#include "reference/coprocessor/scheduler.hpp"
#include "reference/supersingular/itoh_tsujii.hpp"

namespace pairwarp::reference::coprocessor {

Variable Variable::operator+(const Variable& other) const {
    if (sign < other.sign) {
        return other + *this;
    }
    const std::string routine =
        std::string(sign > 0 ? "a" : "-a") + (other.sign > 0 ? " + b" : " - b");
    return field->call(routine, [&] { return microcode::add(sign, other.sign); },
                       {name, other.name});
}

Variable Variable::operator+(int constant) const {
    const int term = sign * constant;
    const auto dataflow = [term] { return microcode::add_constant(term); };
    return field->call(term > 0 ? "a + 1" : "a - 1", dataflow, {name}).with_sign(sign);
}

Variable Variable::operator*(const Variable& other) const {
    return field->call("a * b", microcode::multiply, {name, other.name})
        .with_sign(sign * other.sign);
}

Variable Variable::frobenius(unsigned times) const {
    times %= Assembler::degree();
    if (times == 0) {
        return *this;
    }
    const auto dataflow = [times] { return microcode::frobenius(times); };
    return field->call("a^(3^" + std::to_string(times) + ")", dataflow, {name}).with_sign(sign);
}

// Itoh-Tsujii: the product of the other conjugates, over the norm, which lies in F_{3^97}.
Variable Variable::inverse() const {
    const Variable conjugates =
        supersingular::conjugate_product(*this, Word::digits, words_per_variable - 1);
    const Variable norm = *this * conjugates;
    return field->call("a / b0", microcode::divide_by_word, {conjugates.name, norm.name})
        .with_sign(conjugates.sign * norm.sign);
}

Variable Assembler::input() {
    program_.inputs.push_back(names_);
    return {this, names_++};
}

Variable Assembler::constant(int value) {
    return call(std::to_string(value), [value] { return microcode::constant(value); }, {});
}

void Assembler::begin_phase(const std::string& name) {
    program_.blocks.push_back({name, 1, {}});
}

void Assembler::repeat(unsigned turns, const std::vector<Variable*>& state,
                       const std::function<void()>& body) {
    // The loop overwrites its state, so that must share no variable with anything else.
    std::vector<Variable> carried;
    for (Variable* variable : state) {
        *variable = copy(*variable);
        carried.push_back(*variable);
    }
    const std::string phase = program_.blocks.back().phase;
    program_.blocks.push_back({phase, turns, {}});
    body();
    for (std::size_t i = 0; i < state.size(); ++i) {
        carry(*state[i], carried[i].name);
        *state[i] = carried[i];
    }
    begin_phase(phase);
}

Program Assembler::finish(const std::vector<Variable>& outputs) {
    for (const Variable& output : outputs) {
        program_.outputs.push_back(output.sign > 0 ? output.name : copy(output).name);
    }
    return allocate_variables(program_, names_);
}

Variable Assembler::call(const std::string& routine, const std::function<Dataflow()>& dataflow,
                         const std::vector<unsigned>& operands) {
    std::vector<Routine>& routines = program_.routines;
    const auto index = static_cast<unsigned>(std::ranges::find(routines, routine, &Routine::name) -
                                             routines.begin());
    if (index == routines.size()) {
        routines.push_back({routine, schedule(dataflow(), digits_per_cycle_)});
    }
    program_.blocks.back().calls.push_back({index, names_, operands});
    return {this, names_++};
}

Variable Assembler::copy(const Variable& x) {
    return call(x.sign > 0 ? "a" : "-a", [&] { return microcode::copy(x.sign); }, {x.name});
}

void Assembler::carry(const Variable& next, unsigned carried) {
    std::vector<Call>& calls = program_.blocks.back().calls;
    const auto source = std::ranges::find(calls, next.name, &Call::result);
    const auto reads_old_value = [carried](const Call& later) {
        return std::ranges::count(later.operands, carried) != 0;
    };
    if (next.sign < 0 || source == calls.end() ||
        std::any_of(source, calls.end(), reads_old_value)) {
        throw IllegalProgram("a loop cannot update its state in place");
    }
    source->result = carried;
    for (Call& call : calls) {
        std::ranges::replace(call.operands, next.name, carried);
    }
}

} // namespace pairwarp::reference::coprocessor
