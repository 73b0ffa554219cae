// Writing a macro-program as formulas: arithmetic on Variables appends calls to it.
#pragma once

#include "reference/coprocessor/dataflow.hpp"

#include <functional>

namespace pairwarp::reference::coprocessor {

class Assembler;

/// An element of F_q that the program will compute, with the interface that the tower asks of one.
/// A negation is put off until the next sum, where it is free.
struct Variable {
    Assembler* field;
    unsigned name;
    int sign = 1;

    Variable operator-() const { return with_sign(-1); }
    Variable operator-(const Variable& other) const { return *this + -other; }
    Variable operator+(const Variable& other) const;
    Variable operator*(const Variable& other) const;

    /// The sum with 1 or -1.
    Variable operator+(int constant) const;

    /// The product with 1 or -1.
    [[nodiscard]] Variable with_sign(int factor) const { return {field, name, sign * factor}; }

    /// The power 3^times.
    [[nodiscard]] Variable frobenius(unsigned times = 1) const;

    /// The inverse of an element that is not zero.
    [[nodiscard]] Variable inverse() const;
};

class Assembler {
public:
    /// D is in [1, 97].
    explicit Assembler(unsigned digits_per_cycle) : digits_per_cycle_(digits_per_cycle) {}
    Assembler(const Assembler&) = delete;
    Assembler& operator=(const Assembler&) = delete;

    /// That of F_q over F_3.
    static constexpr unsigned degree() { return Word::digits * words_per_variable; }

    /// The next of the values that the host loads before the program starts.
    Variable input();

    /// 0, 1 or -1.
    Variable constant(int value);

    /// Names the calls that follow. It comes before the first of them.
    void begin_phase(const std::string& name);

    /// A loop, whose `body` is recorded once. The body gives every variable of `state` a new value,
    /// by a call that comes after the last use of the old one and leaves no negation pending.
    /// Throws IllegalProgram if it does not.
    void repeat(unsigned turns, const std::vector<Variable*>& state,
                const std::function<void()>& body);

    /// Throws IllegalProgram if the program does not fit the register file.
    Program finish(const std::vector<Variable>& outputs);

private:
    friend Variable;

    /// Appends a call, which ignores its operands' signs. A routine is scheduled at its first call.
    Variable call(const std::string& routine, const std::function<Dataflow()>& dataflow,
                  const std::vector<unsigned>& operands);

    /// The same value in a new variable, with no negation pending.
    Variable copy(const Variable& x);

    /// Makes the current block write `next` into the variable `carried`.
    void carry(const Variable& next, unsigned carried);

    unsigned digits_per_cycle_;
    unsigned names_ = 0;
    Program program_;
};

} // namespace pairwarp::reference::coprocessor
