// The supersingular curves, behind the interface that every family has.
//
// An element of F_{p^m} is the integer whose base-p digits are its coefficients, an element of F_q
// is a list of n of those, and one of F_{q^k} is a list of k of those, for 1, s, z, sz, z^2, sz^2.
#pragma once

#include "reference/curve.hpp"

#include <memory>

namespace pairwarp::reference::supersingular {

class SupersingularCurve : public Curve {
public:
    /// One operation of F_q on its own, so that it can be counted and tested: "add" or "mul" of
    /// two elements, "inv" of one, or "frobenius" of an element and a number of times. The only
    /// choice is "multiplication".
    [[nodiscard]] virtual Value field_operation(const std::string& operation,
                                                const std::vector<Value>& operands,
                                                const Choices& chosen) const = 0;

    /// Throws std::invalid_argument, with `what` as the subject, unless the point is in the group.
    virtual void check_point(const Value& point, const std::string& what) const = 0;
};

std::vector<std::string> curve_names();

/// Throws std::invalid_argument if `name` is not among curve_names().
std::unique_ptr<SupersingularCurve> make_curve(const std::string& name);

} // namespace pairwarp::reference::supersingular
