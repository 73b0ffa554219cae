// The coprocessor's rules, on programs written cycle by cycle: what it computes, when, and what it
// refuses. A word is shown as the integer with its digits in base 3, so 3 is t and 4 is t + 1.
#include "reference/coprocessor/machine.hpp"
#include "support/catch.hpp"

using namespace pairwarp::reference;
using namespace pairwarp::reference::coprocessor;

namespace {

using enum Source;
using Code = std::vector<MicroInstruction>;

constexpr Address left{Window::left, 0};
constexpr Address right{Window::right, 0};
constexpr Address result{Window::result, 0};
constexpr Address scratch{Window::temporaries, temporary_count - 1};
constexpr Add make_one{{one}, {zero}};
constexpr Multiply multiply_ports{port_0, port_1};

MicroInstruction read_both() {
    return {Read{0, left}, Read{1, right}};
}

Element element_of(const Integer& first_word) {
    return {Word::from_integer(first_word)};
}

/// One call, on variables 0 and 1 and into the last.
Program program_of(const Code& code, const Call& call = {0, variable_count - 1, {0, 1}}) {
    return {{{"test", code}}, {{"only", 1, {call}}}, {0, 1}, {}};
}

/// With t + 1 and t as the first words of the operands.
Execution run(const Program& program, unsigned digits = 14) {
    return execute(program, digits, {element_of(4), element_of(3)});
}

/// What `code` leaves on `output`, which five more cycles write to the result.
Integer value_of(Code code, Source output, const Integer& a = 4, const Integer& b = 3,
                 unsigned digits = 14) {
    for (unsigned word = 0; word < words_per_variable; ++word) {
        code.push_back({Write{0, {Window::result, word}, output}});
    }
    Program program = program_of(code);
    program.outputs = {variable_count - 1};
    return execute(program, digits, {element_of(a), element_of(b)}).outputs[0][0].to_integer();
}

/// Reads the operands, starts their product, and lets it run for `cycles` in all.
Code multiplying_for(unsigned cycles) {
    Code code{read_both(), {multiply_ports}};
    code.resize(1 + cycles);
    return code;
}

Code followed_by(Code code, const MicroInstruction& last) {
    code.push_back(last);
    return code;
}

void check_refused(const Code& code, const std::string& reason) {
    CHECK_THROWS_WITH(run(program_of(code)), mentions(reason));
}

} // namespace

TEST_CASE("the coprocessor's adder adds with signs, and cubes once or twice") {
    CHECK(value_of({read_both(), {Add{{port_0}, {port_1}}}}, sum) == 7);            // 2t + 1
    CHECK(value_of({read_both(), {Add{{port_0, true}, {port_1}}}}, sum) == 2);      // -1
    CHECK(value_of({read_both(), {Add{{port_0}, {one, true}}}}, sum) == 3);         // t
    CHECK(value_of({read_both(), {Frobenius{port_0, 1}}}, sum) == 28);              // t^3 + 1
    CHECK(value_of({read_both(), {Frobenius{port_0, 2}}}, sum) == power(3, 9) + 1); // t^9 + 1
    CHECK(value_of({read_both(), {Frobenius{port_1, 2}}, {Frobenius{sum, 1}}}, sum) ==
          power(3, 27));
}

TEST_CASE("the coprocessor's product is ready after ceil(97 / D) cycles, and not before") {
    const std::pair<unsigned, unsigned> cases[] = {{1, 97}, {7, 14}, {14, 7}, {32, 4}, {96, 2}};
    const Integer t_96 = power(3, 96);
    const Integer t_97 = 2 * power(3, 16) + 1;
    for (const auto& [digits, cycles] : cases) {
        CAPTURE(digits);
        CHECK(value_of(multiplying_for(cycles), product, 3, t_96, digits) == t_97);
        CHECK_THROWS_WITH(value_of(multiplying_for(cycles - 1), product, 3, t_96, digits),
                          mentions("the product is not ready"));
    }
    CHECK(value_of(multiplying_for(1), product, t_96, 3, 97) == t_97);
}

TEST_CASE("the coprocessor's units see each other's results from before the cycle") {
    // t^2 + t goes to both units. The product is its square, and the sum is one more than it.
    Code code =
        followed_by(multiplying_for(7), {Multiply{product, product}, Add{{product}, {one}}});
    code.resize(code.size() + 6);
    CHECK(value_of(code, product) == 81 + 2 * 27 + 9);
    CHECK(value_of(code, sum) == 9 + 3 + 1);

    // The write takes 1, not the 2 that the adder is making.
    CHECK(value_of({{make_one},
                    {Add{{sum}, {one}}, Write{1, scratch, sum}},
                    {Read{0, scratch}},
                    {Add{{port_0}, {zero}}}},
                   sum) == 1);
}

TEST_CASE("the coprocessor counts cycles by unit and by phase, with one for each jump") {
    Program program = program_of(followed_by(multiplying_for(7), {Add{{product}, {one}}}));
    const Call call = program.blocks[0].calls[0];
    program.blocks = {{"first", 1, {call}}, {"second", 3, {call, call}}, {"second", 1, {call}}};
    const Execution execution = run(program);
    CHECK(execution.phases == Phases{{"first", 9}, {"second", 3 * (2 * 9 + 1) + 9}});
    CHECK(execution.usage.cycles == 8 * 9 + 3);
    CHECK(execution.usage.multiplier == 8 * 7);
    CHECK(execution.usage.adder == 8);
    CHECK(execution.usage.ports == 8 * 2);
    CHECK(program.macro_operations() == 4 + 1);
    CHECK(program.micro_instructions() == 9);
}

TEST_CASE("the coprocessor refuses to overuse a port") {
    check_refused({{Read{0, left}, Read{0, right}}}, "a port is used twice");
    check_refused({{make_one}, {Read{0, left}, Read{1, right}, Write{1, result, sum}}},
                  "in cycle 1 of 'test', a port is used twice");
    check_refused({{Read{2, left}}}, "no such port");
    check_refused({{make_one}, {Write{0, scratch, sum}, Write{1, scratch, sum}}},
                  "one port writes the register that the other uses");
}

TEST_CASE("the coprocessor refuses to overuse a unit") {
    check_refused({{make_one, make_one}}, "the adder is used twice");
    check_refused({{make_one, Frobenius{one, 1}}}, "the adder is used twice");
    check_refused({{Frobenius{one, 0}}}, "once or twice");
    check_refused({{Frobenius{one, 3}}}, "once or twice");
    check_refused({read_both(), {multiply_ports, multiply_ports}}, "the multiplier is busy");
    check_refused(followed_by(followed_by(multiplying_for(5), read_both()), {multiply_ports}),
                  "in cycle 7 of 'test', the multiplier is busy");
    check_refused(multiplying_for(6), "ends before its product");
}

TEST_CASE("the coprocessor refuses to read a word early") {
    check_refused({{Read{0, left}, Frobenius{port_0, 1}}}, "the port read nothing");
    check_refused({{make_one, Write{0, result, sum}}}, "the sum is not ready");
    check_refused({{Add{{product}, {one}}}}, "the product is not ready");
    check_refused({{Read{0, scratch}}}, "read before it is written");
    check_refused({{Read{0, result}}}, "read before it is written");
    check_refused({{make_one}, {Write{0, scratch, sum}, Read{1, scratch}}}, "one port writes");
    check_refused({{make_one}, {Read{0, left}, Write{1, left, sum}}}, "one port writes");

    Program program = program_of({{make_one}, {Write{0, result, sum}}});
    program.outputs = {variable_count - 1};
    CHECK_THROWS_WITH(run(program), mentions("an output was never written"));
}

TEST_CASE("the coprocessor refuses to read a word late") {
    check_refused({read_both(), {}, {Frobenius{port_0, 1}}}, "the port read nothing");
    check_refused(followed_by(followed_by(multiplying_for(7), {Multiply{product, product}}),
                              {Write{0, result, product}}),
                  "the product is not ready");

    // Nothing passes from one call to the next but in a variable that the next does not write.
    Code first = followed_by(multiplying_for(7), {make_one});
    first.push_back({Write{0, scratch, sum}, Write{1, result, sum}});
    const std::pair<MicroOperation, std::string> cases[] = {
        {Frobenius{sum, 1}, "the sum is not ready"},
        {Frobenius{product, 1}, "the product is not ready"},
        {Read{0, scratch}, "a register is read before it is written"},
        {Read{0, result}, "a register is read before it is written"}};
    for (const auto& [operation, reason] : cases) {
        Program program = program_of(first);
        program.routines.push_back({"second", {{operation}}});
        program.blocks[0].calls.push_back({1, variable_count - 1, {0, 1}});
        CHECK_THROWS_WITH(run(program), mentions("of 'second', " + reason));
    }
}

TEST_CASE("the coprocessor refuses paths and addresses that it does not have") {
    check_refused({read_both(), {Write{0, result, port_1}}}, "a path to the register file");
    check_refused({{Write{0, result, zero}}}, "a path to the register file");
    check_refused({read_both(), {Multiply{port_0, one}}}, "no path to the multiplier");
    check_refused({{Read{0, {Window::temporaries, 16}}}}, "no such temporary");
    check_refused({{Read{0, {Window::left, 5}}}}, "no such word");

    const std::pair<Call, std::string> cases[] = {
        {{0, 32, {0, 1}}, "no such variable"},        {{0, 2, {0, 32}}, "no such variable"},
        {{1, 2, {0, 1}}, "no such routine"},          {{0, 2, {0}}, "no such operand"},
        {{0, 2, {0, 1, 1}}, "more operands"},         {{0, 1, {0, 1}}, "one of its operands"},
        {{0, 2, {0, 3}}, "read before it is written"}};
    for (const auto& [call, reason] : cases) {
        CHECK_THROWS_WITH(run(program_of({read_both()}, call)), mentions(reason));
    }
}
