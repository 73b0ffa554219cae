#include "reference/tower_curve.hpp"

#include "reference/shapes.hpp"

namespace pairwarp::reference {
namespace {

CurveDescription describe(const EngineCurve& engine) {
    CurveDescription description;
    description.name = engine.name;
    description.ate_vector = engine.ate_vector;
    if (engine.family == Family::bn) {
        description.family = {engine.u, {{1, 6, 24, 36, 36}, 1}, {{1, 6, 18, 36, 36}, 1}};
    } else {
        description.family = {engine.u, {{1, 1, 0, 2, 0, -2, 1}, 3}, {{1, 0, -1, 0, 1}, 1}};
    }
    return description;
}

std::shared_ptr<const Field> borrowed(const Field& field) {
    return {std::shared_ptr<const Field>(), &field};
}

} // namespace

TowerCurve::TowerCurve(const EngineCurve& engine)
    : OrdinaryCurve(describe(engine),
                    std::make_unique<const Groups>(borrowed(engine.fp), borrowed(engine.fp12),
                                                   engine.curve, engine.trace, engine.r)),
      engine_(engine) {}

std::map<std::string, Value> TowerCurve::parameters() const {
    std::map<std::string, Value> numbers = OrdinaryCurve::parameters();
    numbers.erase("F");
    numbers["u"] = engine_.u;
    numbers["beta"] = engine_.beta;
    numbers["xi"] = write_element(engine_.xi);
    numbers["twist_b"] = write_element(engine_.twist.b());
    numbers["h1"] = engine_.h1;
    numbers["h2"] = engine_.h2;
    return numbers;
}

Value TowerCurve::g1() const {
    return write_point(engine_.g1);
}

Value TowerCurve::g2() const {
    return write_point(engine_.g2);
}

Point TowerCurve::decode_g2(const Value& point) const {
    return engine_.untwist(read_point(engine_.fp2, point, "Q"));
}

Value TowerCurve::encode_g2(const Point& point) const {
    const Uncounted converting;
    return write_point(engine_.retwist(point));
}

Element TowerCurve::read_gt(const Value& value) const {
    std::vector<Element> coefficients;
    for (const Value& coefficient : value.list(6, "the value")) {
        coefficients.push_back(read_element(engine_.fp2, coefficient, "an entry of the value"));
    }
    return engine_.from_tower(coefficients);
}

Value TowerCurve::write_gt(const Element& value) const {
    std::vector<Value> coefficients;
    for (const Element& coefficient : engine_.to_tower(value)) {
        coefficients.push_back(write_element(coefficient));
    }
    return Value(std::move(coefficients));
}

} // namespace pairwarp::reference
