// The parallel-serial multiplier: all of one factor, by D digits of the other in each cycle.
#pragma once

#include "reference/coprocessor/word.hpp"

namespace pairwarp::reference::coprocessor {

/// The cycles that a product takes, for D in [1, 97].
constexpr unsigned product_cycles(unsigned digits_per_cycle) {
    return (Word::digits + digits_per_cycle - 1) / digits_per_cycle;
}

class Multiplier {
public:
    /// D is in [1, 97].
    explicit Multiplier(unsigned digits_per_cycle) : digits_per_cycle_(digits_per_cycle) {}

    [[nodiscard]] bool is_busy() const { return digits_left_ != 0; }

    /// The product, once the multiplier is no longer busy.
    [[nodiscard]] const Word& accumulator() const { return accumulator_; }

    void load(const Word& parallel, const Word& serial) {
        parallel_ = parallel;
        serial_ = serial;
        accumulator_ = {};
        digits_left_ = Word::digits;
    }

    /// One cycle of Horner's rule, from the most significant digit.
    void step() {
        for (unsigned i = 0; i < digits_per_cycle_ && is_busy(); ++i) {
            const unsigned digit = serial_.digit(--digits_left_);
            accumulator_ = accumulator_.times_t() + parallel_.times_digit(digit);
        }
    }

private:
    unsigned digits_per_cycle_;
    unsigned digits_left_ = 0;
    Word parallel_, serial_, accumulator_;
};

} // namespace pairwarp::reference::coprocessor
