#include "reference/shapes.hpp"

namespace pairwarp::reference {

Element read_element(const Field& field, const Value& value, const std::string& what) {
    if (field.degree() == 1) {
        return field.constant(value.below(field.characteristic(), what));
    }
    const std::string each = "a coefficient of " + what;
    std::vector<Integer> coefficients;
    for (const Value& coefficient : value.list(field.degree(), what)) {
        coefficients.push_back(coefficient.below(field.characteristic(), each));
    }
    return field.element(std::move(coefficients));
}

Point read_point(const Field& field, const Value& value, const std::string& what) {
    if (value.is_nothing()) {
        return {};
    }
    const std::vector<Value>& xy = value.list(2, what);
    return {read_element(field, xy[0], "x of " + what), read_element(field, xy[1], "y of " + what)};
}

Value write_element(const Element& element) {
    return element.field().degree() == 1 ? Value(element[0]) : Value(element.coefficients());
}

Value write_point(const Point& point) {
    return point.is_infinity() ? Value()
                               : Value::pair(write_element(point.x()), write_element(point.y()));
}

} // namespace pairwarp::reference
