#include "reference/value.hpp"

#include <stdexcept>

namespace pairwarp::reference {

Value Value::pair(Value first, Value second) {
    return Value(std::vector<Value>{std::move(first), std::move(second)});
}

const Integer& Value::integer(const std::string& what) const {
    if (shape_ != Shape::integer) {
        throw std::invalid_argument(what + " must be an integer");
    }
    return integer_;
}

const Integer& Value::below(const Integer& bound, const std::string& what) const {
    if (integer(what) < 0 || integer_ >= bound) {
        throw std::invalid_argument(what + " is not reduced: it must be at least 0 and below 0x" +
                                    bound.get_str(16));
    }
    return integer_;
}

const std::vector<Value>& Value::list(const std::string& what) const {
    if (shape_ != Shape::list) {
        throw std::invalid_argument(what + " must be a list");
    }
    return items_;
}

const std::vector<Value>& Value::list(std::size_t size, const std::string& what) const {
    if (shape_ != Shape::list || items_.size() != size) {
        throw std::invalid_argument(what + " must be a list of length " + std::to_string(size));
    }
    return items_;
}

} // namespace pairwarp::reference
