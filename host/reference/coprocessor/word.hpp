// The coprocessor's word: an element of F_{3^97} = F_3[t]/(t^97 + t^16 - 1).
#pragma once

#include "reference/integer.hpp"
#include "reference/supersingular/slice.hpp"

namespace pairwarp::reference::coprocessor {

/// It has no product: the multiplier builds that from sums and shifts, as the circuit does.
class Word {
public:
    static constexpr unsigned digits = 97;

    /// The word whose coefficients are the base-3 digits of `value`, which is in [0, 3^97).
    static Word from_integer(const Integer& value) {
        Word word;
        for (const char digit : value.get_str(3)) {
            word = word.times_t() + one().times_digit(digit - '0');
        }
        return word;
    }

    [[nodiscard]] Integer to_integer() const {
        Integer value;
        for (unsigned i = digits; i-- > 0;) {
            value = 3 * value + digit(i);
        }
        return value;
    }

    static Word one() { return {{{1, 0}}, {}}; }

    Word() = default;
    Word operator+(const Word& other) const { return {low_ + other.low_, high_ + other.high_}; }
    Word operator-() const { return {-low_, -high_}; }

    /// The coefficient of t^i, as 0, 1 or 2, for i < 97.
    [[nodiscard]] unsigned digit(unsigned i) const {
        return i < split ? low_.digit(i) : high_.digit(i - split);
    }

    /// The product with 0, 1 or 2.
    [[nodiscard]] Word times_digit(unsigned factor) const {
        if (factor == 0) {
            return {};
        }
        return factor == 1 ? *this : -*this;
    }

    /// The digit that is shifted out comes back as t^97 = 1 - t^16.
    [[nodiscard]] Word times_t() const {
        constexpr unsigned top_place = digits - 1 - split;
        const Slice top = high_ >> top_place;
        return {(low_ << 1) + top + -(top << 16),
                (high_ + -(top << top_place)) << 1 | low_.overflow(1)};
    }

    /// a(t)^3 = a(t^3), by Horner's rule.
    [[nodiscard]] Word cube() const {
        Word result;
        for (unsigned i = digits; i-- > 0;) {
            result = result.times_t().times_t().times_t() + one().times_digit(digit(i));
        }
        return result;
    }

private:
    using Slice = supersingular::Slice<3>;
    static constexpr unsigned split = supersingular::digits_per_word;

    Word(Slice low, Slice high) : low_(low), high_(high) {}

    Slice low_{}, high_{}; ///< the digits below `split`, and the rest
};

} // namespace pairwarp::reference::coprocessor
