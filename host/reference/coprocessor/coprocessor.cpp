#include "reference/coprocessor/coprocessor.hpp"

#include "reference/coprocessor/tate.hpp"
#include "reference/require.hpp"

#include <algorithm>

namespace pairwarp::reference::coprocessor {
namespace {

const supersingular::SupersingularCurve& served(const Curve& curve) {
    const auto* candidate = dynamic_cast<const supersingular::SupersingularCurve*>(&curve);
    if (candidate == nullptr || curve.name() != "ss3-5x97") {
        throw std::invalid_argument("the coprocessor serves only the supersingular curve ss3-5x97");
    }
    return *candidate;
}

unsigned checked_digits(const Integer& digits) {
    require(1 <= digits && digits <= Word::digits, "digits must be from 1 to 97");
    return static_cast<unsigned>(digits.get_ui());
}

/// The coordinates of two finite points that have been checked.
std::vector<Element> read_inputs(const Value& p, const Value& q) {
    std::vector<Element> inputs;
    for (const Value* point : {&p, &q}) {
        for (const Value& coordinate : point->list("a point")) {
            std::ranges::transform(
                coordinate.list("a coordinate"), inputs.emplace_back().begin(),
                [](const Value& word) { return Word::from_integer(word.integer("a word")); });
        }
    }
    return inputs;
}

Value write_outputs(const std::vector<Element>& outputs) {
    std::vector<Value> coefficients;
    coefficients.reserve(outputs.size());
    for (const Element& element : outputs) {
        std::vector<Integer> words(words_per_variable);
        std::ranges::transform(element, words.begin(), &Word::to_integer);
        coefficients.emplace_back(words);
    }
    return Value(std::move(coefficients));
}

} // namespace

Coprocessor::Coprocessor(const Curve& curve, const Integer& digits_per_cycle)
    : curve_(served(curve)), digits_per_cycle_(checked_digits(digits_per_cycle)),
      program_(tate_program(digits_per_cycle_)) {}

Run Coprocessor::run(const Value& p, const Value& q) const {
    curve_.check_point(p, "P");
    curve_.check_point(q, "Q");
    if (p.is_nothing() || q.is_nothing()) {
        std::vector<Element> one(program_.outputs.size());
        one[0][0] = Word::one();
        return {write_outputs(one), {}, {}};
    }
    const Execution execution = execute(program_, digits_per_cycle_, read_inputs(p, q));
    return {write_outputs(execution.outputs), execution.usage, execution.phases};
}

} // namespace pairwarp::reference::coprocessor
