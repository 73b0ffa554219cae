// A formula over F_{3^97}, recorded as the operations that the units must carry out.
#pragma once

#include "reference/coprocessor/program.hpp"
#include "reference/coprocessor/word.hpp"

#include <algorithm>
#include <optional>

namespace pairwarp::reference::coprocessor {

/// A word that a routine is given, or computes.
struct Node {
    enum class Kind { input, zero, one, add, cube, cube_twice, multiply };

    struct Operand {
        std::size_t node;
        bool negated; ///< only for `add`
    };

    Kind kind;
    std::vector<Operand> operands{};
    std::optional<Address> home{}; ///< for the words of the routine's operands and result
};

/// Each node follows its operands. Each unit runs its operations in this order.
using Dataflow = std::vector<Node>;

/// A node or its negative. Arithmetic on these appends to the dataflow. A negation is put off
/// until the next sum, where it is free.
struct Symbol {
    Dataflow* dataflow = nullptr;
    std::size_t node = 0;
    bool negated = false;

    static Symbol append(Dataflow& dataflow, Node node, bool negated = false) {
        dataflow.push_back(std::move(node));
        return {&dataflow, dataflow.size() - 1, negated};
    }

    /// 0, 1 or -1, which may only be added.
    static Symbol constant(Dataflow& dataflow, int value) {
        return append(dataflow, {value == 0 ? Node::Kind::zero : Node::Kind::one}, value < 0);
    }

    Symbol operator-() const { return {dataflow, node, !negated}; }
    Symbol operator-(const Symbol& other) const { return *this + -other; }
    Symbol operator+(int value) const { return *this + constant(*dataflow, value); }

    Symbol operator+(const Symbol& other) const {
        return append(*dataflow, {Node::Kind::add, {{node, negated}, {other.node, other.negated}}});
    }

    Symbol operator*(const Symbol& other) const {
        return append(*dataflow, {Node::Kind::multiply, {{node, false}, {other.node, false}}},
                      negated != other.negated);
    }

    /// The power 3^times.
    [[nodiscard]] Symbol frobenius(unsigned times) const {
        Symbol power = *this;
        for (unsigned left = times % Word::digits; left != 0; left -= std::min(left, 2U)) {
            const Node::Kind kind = left == 1 ? Node::Kind::cube : Node::Kind::cube_twice;
            power = append(*dataflow, {kind, {{power.node, false}}}, negated);
        }
        return power;
    }
};

} // namespace pairwarp::reference::coprocessor
