// Estibals's coprocessor over F_{3^97} with its program for the Tate pairing, as Python binds it.
#pragma once

#include "reference/coprocessor/machine.hpp"
#include "reference/supersingular/curve.hpp"

namespace pairwarp::reference::coprocessor {

struct Run {
    Value value;
    Usage usage;
    Phases phases;
};

/// Bad input is a std::invalid_argument that says why. Calls may come from several threads.
class Coprocessor {
public:
    /// The curve must be ss3-5x97, and must outlive this. D must be in [1, 97].
    Coprocessor(const Curve& curve, const Integer& digits_per_cycle);

    [[nodiscard]] unsigned digits_per_cycle() const { return digits_per_cycle_; }
    [[nodiscard]] const Program& program() const { return program_; }

    /// The Tate pairing. The host checks both points. The machine has no form for infinity, so
    /// there the host answers one, in no cycles.
    [[nodiscard]] Run run(const Value& p, const Value& q) const;

private:
    const supersingular::SupersingularCurve& curve_;
    unsigned digits_per_cycle_;
    Program program_;
};

} // namespace pairwarp::reference::coprocessor
