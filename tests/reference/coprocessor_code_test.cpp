// The coprocessor's microcode and macro-programs, run on the machine and compared with the
// library's F_q, whose comb and schoolbook products share nothing with them.
#include "reference/coprocessor/assembler.hpp"
#include "reference/coprocessor/machine.hpp"
#include "reference/coprocessor/scheduler.hpp"
#include "reference/coprocessor/tate.hpp"
#include "reference/supersingular/field.hpp"
#include "support/catch.hpp"

using namespace pairwarp::reference;
using namespace pairwarp::reference::coprocessor;

namespace {

using Fq = supersingular::Fq<3>;

const supersingular::CompositeField<3>& field() {
    static const supersingular::CompositeField<3> instance(
        {"", 3, -1, {97, {{16, 1}, {0, 2}}}, {5, {{1, 2}, {0, 1}}}, ""},
        supersingular::Multiplication::schoolbook);
    return instance;
}

Fq random_element(gmp_randclass& random) {
    Fq element = field().constant(0);
    for (auto& coefficient : element.coefficients) {
        coefficient = field().base().from_integer(random.get_z_range(power(3, 97)));
    }
    return element;
}

Element to_machine(const Fq& x) {
    Element words;
    for (unsigned i = 0; i < words_per_variable; ++i) {
        words[i] = Word::from_integer(field().base().to_integer(x.coefficients[i]));
    }
    return words;
}

Fq from_machine(const Element& words) {
    Fq x{&field(), {}};
    for (const Word& word : words) {
        x.coefficients.push_back(field().base().from_integer(word.to_integer()));
    }
    return x;
}

/// The program for a formula of two inputs, which takes Variables here.
template <class Formula>
Program assemble(Formula formula, unsigned digits = 14) {
    Assembler assembler(digits);
    const Variable a = assembler.input();
    const Variable b = assembler.input();
    assembler.begin_phase("only");
    return assembler.finish({formula(a, b)});
}

/// Whether a program gives what `formula` gives on numbers.
template <class Formula>
bool computes(const Program& program, Formula formula, unsigned digits = 14) {
    gmp_randclass random(gmp_randinit_default);
    random.seed(digits);
    const Fq a = random_element(random);
    const Fq b = random_element(random);
    const Execution execution = execute(program, digits, {to_machine(a), to_machine(b)});
    return from_machine(execution.outputs.at(0)) == formula(a, b);
}

template <class Formula>
bool agrees(Formula formula, unsigned digits = 14) {
    return computes(assemble(formula, digits), formula, digits);
}

/// Makes the first `count` of a + 1, a + 2, ... before it uses any, and then adds them up.
template <class T>
T sum_of_many(const T& a, unsigned count) {
    std::vector<T> terms{a + 1};
    while (terms.size() < count) {
        terms.push_back(terms.back() + 1);
    }
    T total = terms[0];
    for (unsigned i = 1; i < count; ++i) {
        total = total + terms[i];
    }
    return total;
}

} // namespace

TEST_CASE("the coprocessor multiplies and inverts for every D") {
    for (unsigned digits = 1; digits <= 97; ++digits) {
        CAPTURE(digits);
        CHECK(agrees([](const auto& a, const auto& b) { return a * b; }, digits));
        CHECK(agrees([](const auto& a, const auto&) { return a.inverse(); }, digits));
    }
}

TEST_CASE("the coprocessor's routines agree with the library, for either sign of an operand") {
    for (const int sign : {1, -1}) {
        CAPTURE(sign);
        const auto of_one = [sign](auto formula) {
            return agrees([=](const auto& a, const auto&) { return formula(a.with_sign(sign)); });
        };
        CHECK(of_one([](const auto& a) { return a; }));
        CHECK(of_one([](const auto& a) { return a + 1; }));
        CHECK(of_one([](const auto& a) { return a + -1; }));
        CHECK(of_one([](const auto& a) { return a * a; }));
        CHECK(of_one([](const auto& a) { return a.inverse(); }));
        CHECK(of_one([=](const auto& a) { return a.field->constant(sign); }));
        for (const unsigned times : {1, 2, 3, 4, 5, 96, 97, 242, 484, 485}) {
            CAPTURE(times);
            CHECK(of_one([=](const auto& a) { return a.frobenius(times); }));
        }
        CHECK(agrees([=](const auto& a, const auto& b) { return a.with_sign(sign) + b; }));
        CHECK(agrees([=](const auto& a, const auto& b) { return a.with_sign(sign) - b; }));
        CHECK(agrees([=](const auto& a, const auto& b) { return a.with_sign(sign) * b; }));
    }
    CHECK(agrees([](const auto& a, const auto&) { return a.field->constant(0); }));
}

TEST_CASE("with D = 14, the coprocessor's 12 products follow each other with no gap") {
    const Usage usage = execute(assemble(std::multiplies()), 14, {{}, {}}).usage;
    CHECK(usage.multiplier == 12 * 7);
    CHECK(usage.adder == 53);
    CHECK(usage.cycles == 1 + 12 * 7 + 2); // the first read; the last addition and its write
}

TEST_CASE("the coprocessor refuses a program that was scheduled for a faster multiplier") {
    CHECK_THROWS_AS(execute(tate_program(14), 13, {{}, {}, {}, {}}), IllegalProgram);
}

TEST_CASE("a loop of the coprocessor carries its state, and keeps what its next turn reads") {
    const Program program = assemble([](Variable a, const Variable& b) {
        Variable c = -a;
        a.field->repeat(5, {&a, &c}, [&] {
            const Variable sum = a * b + c;
            a = sum + 1;
            c = a.frobenius() - sum;
        });
        return a - c;
    });
    CHECK(computes(program, [](Fq a, const Fq& b) {
        Fq c = -a;
        for (int turn = 0; turn < 5; ++turn) {
            const Fq sum = a * b + c;
            a = sum + 1;
            c = a.frobenius() - sum;
        }
        return a - c;
    }));
}

TEST_CASE("the coprocessor's assembler refuses a loop that cannot update its state in place") {
    const auto looping = [](auto next) {
        return assemble([&](Variable a, const Variable& b) {
            a.field->repeat(2, {&a}, [&] { a = next(a, b); });
            return a;
        });
    };
    CHECK_THROWS_WITH(looping([](const auto& a, const auto& b) { return a * b; }),
                      mentions("in place"));
    CHECK_THROWS_WITH(looping([](const auto& a, const auto& b) { return -(a * b + b); }),
                      mentions("in place"));
    CHECK_THROWS_WITH(looping([](const auto&, const auto& b) { return b; }), mentions("in place"));
}

TEST_CASE("a program for the coprocessor has 32 variables and 16 temporaries, and no more") {
    // The first sum needs a variable beside the terms.
    CHECK(agrees([](const auto& a, const auto&) { return sum_of_many(a, 31); }));
    CHECK_THROWS_WITH(assemble([](const auto& a, const auto&) { return sum_of_many(a, 32); }),
                      mentions("too many variables"));

    // The last term waits in the adder until the first has been read.
    const auto schedule_terms = [](unsigned count) {
        Dataflow dataflow;
        sum_of_many(Symbol::constant(dataflow, 0), count);
        return schedule(dataflow, 14);
    };
    CHECK_NOTHROW(execute({{{"many", schedule_terms(17)}}, {{"only", 1, {{}}}}, {}, {}}, 14, {}));
    CHECK_THROWS_WITH(schedule_terms(18), mentions("too many temporaries"));
}
