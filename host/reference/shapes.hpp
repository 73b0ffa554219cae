// Field elements and points as Values: an integer in a prime field, a list of coefficients in an
// extension, [x, y] for a finite point and nothing for infinity.
#pragma once

#include "reference/elliptic.hpp"
#include "reference/value.hpp"

namespace pairwarp::reference {

/// These two throw std::invalid_argument, with `what` as the subject, for a wrong shape or a
/// coefficient that is not reduced.
Element read_element(const Field& field, const Value& value, const std::string& what);
Point read_point(const Field& field, const Value& value, const std::string& what);

Value write_element(const Element& element);
Value write_point(const Point& point);

} // namespace pairwarp::reference
