// The plain form in which points and field elements enter and leave the reference.
#pragma once

#include "reference/integer.hpp"

#include <string>
#include <vector>

namespace pairwarp::reference {

/// Nothing (the point at infinity), an integer, or a list of values.
class Value {
public:
    Value() = default;
    Value(Integer integer) : shape_(Shape::integer), integer_(std::move(integer)) {}
    explicit Value(std::vector<Value> items) : shape_(Shape::list), items_(std::move(items)) {}
    explicit Value(const std::vector<Integer>& integers)
        : shape_(Shape::list), items_(integers.begin(), integers.end()) {}

    static Value pair(Value first, Value second);

    [[nodiscard]] bool is_nothing() const { return shape_ == Shape::nothing; }
    [[nodiscard]] bool is_integer() const { return shape_ == Shape::integer; }

    // Each of these throws std::invalid_argument, with `what` as the subject, for another shape.
    [[nodiscard]] const Integer& integer(const std::string& what) const;
    /// An integer in [0, bound).
    [[nodiscard]] const Integer& below(const Integer& bound, const std::string& what) const;
    [[nodiscard]] const std::vector<Value>& list(const std::string& what) const;
    [[nodiscard]] const std::vector<Value>& list(std::size_t size, const std::string& what) const;

private:
    enum class Shape { nothing, integer, list };

    Shape shape_ = Shape::nothing;
    Integer integer_;
    std::vector<Value> items_;
};

} // namespace pairwarp::reference
