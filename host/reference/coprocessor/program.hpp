// The coprocessor's two levels of code (Estibals, section 5.2). A routine of microcode is one
// operation of F_q = F_{3^97}[X]/(X^5 - X + 1), and the macro-program is a list of calls to them.
#pragma once

#include <bit>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace pairwarp::reference::coprocessor {

// The register file. A variable is an element of F_q, and a temporary is one word.
inline constexpr unsigned port_count = 2;
inline constexpr unsigned variable_count = 32;
inline constexpr unsigned words_per_variable = 5;
inline constexpr unsigned temporary_count = 16;

/// A program that breaks a rule of the machine, or does not fit it.
class IllegalProgram : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

/// A routine sees the temporaries, and the three variables that its call names.
enum class Window { temporaries, left, right, result };

struct Address {
    Window window;
    unsigned word;
};

/// Where a unit takes an operand from. `sum` and `product` are the feedback paths.
enum class Source {
    port_0, ///< the word that this port read in the cycle before
    port_1,
    sum,     ///< the adder's last result
    product, ///< the multiplier's last result
    zero,    ///< the two constants are wired to the adder only
    one,
};

struct Signed {
    Source source;
    bool negated = false;
};

struct Read {
    unsigned port;
    Address address;
};

struct Write {
    unsigned port;
    Address address;
    Source source; ///< `sum` or `product`
};

struct Add {
    Signed left, right;
};

/// Runs on the adder.
struct Frobenius {
    Source source;
    unsigned times; ///< 1 or 2
};

struct Multiply {
    Source left, right;
};

using MicroOperation = std::variant<Read, Write, Add, Frobenius, Multiply>;

/// What starts in one cycle, in no order.
using MicroInstruction = std::vector<MicroOperation>;

struct Routine {
    std::string name;
    std::vector<MicroInstruction> cycles;
};

/// A macro-operation.
struct Call {
    unsigned routine;
    unsigned result;                ///< a variable that is not among the operands
    std::vector<unsigned> operands; ///< those of the left and right windows, if it uses them
};

/// Calls that are made in order: once, or as the body of a loop.
struct Block {
    std::string phase; ///< the name under which its cycles are counted
    unsigned turns = 1;
    std::vector<Call> calls;

    [[nodiscard]] bool is_loop() const { return turns > 1; }
};

struct Program {
    std::vector<Routine> routines;
    std::vector<Block> blocks;
    std::vector<unsigned> inputs, outputs; ///< variables

    [[nodiscard]] std::size_t micro_instructions() const {
        std::size_t count = 0;
        for (const Routine& routine : routines) {
            count += routine.cycles.size();
        }
        return count;
    }

    /// A loop takes one more than its body, for the jump.
    [[nodiscard]] std::size_t macro_operations() const {
        std::size_t count = 0;
        for (const Block& block : blocks) {
            count += block.calls.size() + (block.is_loop() ? 1 : 0);
        }
        return count;
    }

    /// The size of both levels, with a field of fixed width for each choice.
    [[nodiscard]] std::size_t bits() const {
        constexpr unsigned port = 2 + 5;            // idle, read or either write; 31 addresses
        constexpr unsigned adder = 2 + 2 * (3 + 1); // idle, add or either power; signed sources
        constexpr unsigned multiplier = 1 + 2 * 2;  // start; sources
        constexpr unsigned micro = port_count * port + adder + multiplier + 1; // and "return"
        // A routine or the jump; three variables, or the jump's length and count.
        const std::size_t macro = std::bit_width(routines.size()) + 3 * 5;
        return micro * micro_instructions() + macro * macro_operations();
    }
};

} // namespace pairwarp::reference::coprocessor
