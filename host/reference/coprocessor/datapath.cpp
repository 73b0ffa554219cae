#include "reference/coprocessor/datapath.hpp"

#include <algorithm>

namespace pairwarp::reference::coprocessor {
namespace {

constexpr unsigned first_temporary = variable_count * words_per_variable;

void refuse_if(bool broken, const char* reason) {
    if (broken) {
        throw IllegalProgram(reason);
    }
}

const Word& contents(const std::optional<Word>& holder, const char* if_empty) {
    if (!holder) {
        throw IllegalProgram(if_empty);
    }
    return *holder;
}

unsigned first_cell(unsigned variable) {
    refuse_if(variable >= variable_count, "there is no such variable");
    return variable * words_per_variable;
}

bool is_constant(Source source) {
    return source == Source::zero || source == Source::one;
}

} // namespace

void Datapath::load(unsigned variable, const Element& value) {
    std::ranges::copy(value, &cells_[first_cell(variable)]);
}

Element Datapath::unload(unsigned variable) const {
    Element value;
    for (unsigned i = 0; i < words_per_variable; ++i) {
        value[i] = contents(cells_[first_cell(variable) + i], "an output was never written");
    }
    return value;
}

void Datapath::enter(const Call& call) {
    refuse_if(call.operands.size() > 2, "a call has more operands than there are windows");
    refuse_if(std::ranges::count(call.operands, call.result) != 0,
              "a call's result is one of its operands");
    call_ = call;
    std::fill_n(&cells_[first_cell(call.result)], words_per_variable, std::nullopt);
    std::fill_n(&cells_[first_temporary], temporary_count, std::nullopt);
    now_ = {};
}

void Datapath::step(const MicroInstruction& instruction) {
    claims_ = {};
    next_ = {.ports = {}, .sum = now_.sum, .product = now_.product};
    for (const MicroOperation& operation : instruction) {
        std::visit([this](const auto& which) { start(which); }, operation);
    }
    if (multiplier_.is_busy()) {
        ++usage_.multiplier;
        multiplier_.step();
        next_.product =
            multiplier_.is_busy() ? std::nullopt : std::optional(multiplier_.accumulator());
    }
    now_ = next_;
    ++usage_.cycles;
}

void Datapath::leave() const {
    refuse_if(multiplier_.is_busy(), "the routine ends before its product");
}

void Datapath::start(const Read& read) {
    const std::optional<Word>& cell = claim_port(read.port, read.address, false);
    next_.ports[read.port] = contents(cell, "a register is read before it is written");
}

void Datapath::start(const Write& write) {
    refuse_if(write.source != Source::sum && write.source != Source::product,
              "only the adder and the multiplier have a path to the register file");
    claim_port(write.port, write.address, true) = operand(write.source);
}

void Datapath::start(const Add& add) {
    claim_adder();
    const auto term = [this](Signed x) {
        return x.negated ? -operand(x.source) : operand(x.source);
    };
    next_.sum = term(add.left) + term(add.right);
}

void Datapath::start(const Frobenius& frobenius) {
    claim_adder();
    refuse_if(frobenius.times != 1 && frobenius.times != 2, "the adder cubes once or twice");
    const Word cube = operand(frobenius.source).cube();
    next_.sum = frobenius.times == 1 ? cube : cube.cube();
}

void Datapath::start(const Multiply& multiply) {
    refuse_if(multiplier_.is_busy(), "the multiplier is busy");
    refuse_if(is_constant(multiply.left) || is_constant(multiply.right),
              "the constants have no path to the multiplier");
    multiplier_.load(operand(multiply.left), operand(multiply.right));
}

std::optional<Word>& Datapath::claim_port(unsigned port, Address address, bool writes) {
    refuse_if(port >= port_count, "there is no such port");
    refuse_if(claims_.ports[port].has_value(), "a port is used twice in one cycle");
    const unsigned cell = cell_of(address);
    for (const auto& other : claims_.ports) {
        refuse_if(other && other->cell == cell && (writes || other->writes),
                  "one port writes the register that the other uses");
    }
    claims_.ports[port] = {cell, writes};
    ++usage_.ports;
    return cells_[cell];
}

void Datapath::claim_adder() {
    refuse_if(claims_.adder, "the adder is used twice in one cycle");
    claims_.adder = true;
    ++usage_.adder;
}

unsigned Datapath::cell_of(Address address) const {
    if (address.window == Window::temporaries) {
        refuse_if(address.word >= temporary_count, "there is no such temporary");
        return first_temporary + address.word;
    }
    refuse_if(address.word >= words_per_variable, "a variable has no such word");
    if (address.window == Window::result) {
        return first_cell(call_.result) + address.word;
    }
    const unsigned index = address.window == Window::left ? 0 : 1;
    refuse_if(index >= call_.operands.size(), "the call has no such operand");
    return first_cell(call_.operands[index]) + address.word;
}

Word Datapath::operand(Source source) const {
    switch (source) {
    case Source::port_0:
    case Source::port_1:
        return contents(now_.ports[source == Source::port_0 ? 0 : 1],
                        "the port read nothing in the cycle before");
    case Source::sum:
        return contents(now_.sum, "the sum is not ready");
    case Source::product:
        return contents(now_.product, "the product is not ready");
    case Source::one:
        return Word::one();
    case Source::zero:
        break;
    }
    return {};
}

} // namespace pairwarp::reference::coprocessor
