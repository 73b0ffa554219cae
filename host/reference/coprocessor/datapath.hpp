// The coprocessor's three units, one cycle at a time (Estibals, section 5.1).
//
// The paper's text gives the units and says that feedback paths join them. The timing is ours:
// - A port makes one read or one write in a cycle. A word that it reads is on the port in the next
//   cycle, and only then. A word that it writes can be read from the next cycle.
// - The adder gives +-x +-y, x^3 or x^9 in the next cycle, and keeps it until its next result.
// - The multiplier takes both factors in one cycle, which is the first of its ceil(97 / D). It
//   keeps the product from then until the cycle in which it starts again, inclusive.
// - Either unit takes operands from the ports and from both results. Nothing else holds a word.
#pragma once

#include "reference/coprocessor/multiplier.hpp"
#include "reference/coprocessor/program.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace pairwarp::reference::coprocessor {

/// The words of a variable: the coefficients of 1, X, ..., X^4.
using Element = std::array<Word, words_per_variable>;

/// The cycles that have passed, and those in which each unit worked.
struct Usage {
    std::uint64_t cycles = 0;
    std::uint64_t multiplier = 0;
    std::uint64_t adder = 0;
    std::uint64_t ports = 0; ///< of both together
};

/// Every method throws IllegalProgram where a rule is broken.
class Datapath {
public:
    /// D is in [1, 97].
    explicit Datapath(unsigned digits_per_cycle) : multiplier_(digits_per_cycle) {}

    /// The host's access to the register file, which takes no cycles.
    void load(unsigned variable, const Element& value);
    [[nodiscard]] Element unload(unsigned variable) const;

    /// Points the windows at a call's variables. Its result, the temporaries and the units'
    /// outputs become empty, so that a stale word cannot pass for one that is not ready yet.
    void enter(const Call& call);
    void step(const MicroInstruction& instruction);
    void leave() const;

    [[nodiscard]] const Usage& usage() const { return usage_; }

private:
    /// What the units show each other during a cycle.
    struct Outputs {
        std::array<std::optional<Word>, port_count> ports;
        std::optional<Word> sum, product;
    };

    /// What the current cycle has taken so far.
    struct Claims {
        struct Access {
            unsigned cell;
            bool writes;
        };
        std::array<std::optional<Access>, port_count> ports;
        bool adder = false;
    };

    void start(const Read& read);
    void start(const Write& write);
    void start(const Add& add);
    void start(const Frobenius& frobenius);
    void start(const Multiply& multiply);

    std::optional<Word>& claim_port(unsigned port, Address address, bool writes);
    void claim_adder();
    [[nodiscard]] unsigned cell_of(Address address) const;
    [[nodiscard]] Word operand(Source source) const;

    /// The variables, then the temporaries.
    std::array<std::optional<Word>, variable_count * words_per_variable + temporary_count> cells_;
    Call call_{};
    Multiplier multiplier_;
    Outputs now_, next_;
    Claims claims_;
    Usage usage_;
};

} // namespace pairwarp::reference::coprocessor
