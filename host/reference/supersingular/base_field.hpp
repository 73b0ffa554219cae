// F_{p^m} = F_p[t]/(a sparse polynomial), for p = 2 or 3, on bit-sliced words.
#pragma once

#include "reference/counters.hpp"
#include "reference/integer.hpp"
#include "reference/supersingular/declarations.hpp"
#include "reference/supersingular/itoh_tsujii.hpp"
#include "reference/supersingular/slice.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>

namespace pairwarp::reference::supersingular {

/// "frobenius" counts p-th powers: squarings or cubings. A negation only exchanges the planes of
/// a Slice, and is not counted.
struct Counters {
    explicit Counters(const std::string& field)
        : add(field + ".add"), mul(field + ".mul"), inv(field + ".inv"),
          frobenius(field + ".frobenius") {}

    Counter add, mul, inv, frobenius;
};

template <unsigned P>
class BaseField {
    /// Room for F_{2^1117} and F_{3^503}.
    static constexpr unsigned max_words = P == 2 ? 18 : 8;
    static constexpr unsigned width = P == 2 ? 4 : 3; ///< of the comb's window, in digits
    using Word = Slice<P>;

    /// [i] is the window that holds the base-p digits of i.
    static constexpr auto windows = [] {
        std::array<unsigned, P == 2 ? 16 : 27> table{};
        for (unsigned i = 1; i < table.size(); ++i) {
            table[i] = table[i / P] << 1U | (i % P == 2 ? 1U << width : i % P);
        }
        return table;
    }();

public:
    /// A reduced polynomial in t. It must not outlive its field.
    struct Element {
        const BaseField* field = nullptr;
        std::array<Word, max_words> words{};

        bool operator==(const Element&) const = default;
        bool is_zero() const { return words == decltype(words){}; }
        Element operator+(const Element& other) const { return field->add(*this, other); }
        Element operator-(const Element& other) const { return *this + -other; }
        Element operator*(const Element& other) const { return field->multiply(*this, other); }

        Element operator-() const {
            Element negated = *this;
            for (unsigned i = 0; i < field->words_; ++i) {
                negated.words[i] = -words[i];
            }
            return negated;
        }

        /// The power p^times.
        Element frobenius(unsigned times) const {
            Element power = *this;
            for (unsigned i = 0; i < times % field->degree_; ++i) {
                power = field->frobenius(power);
            }
            return power;
        }

        /// The inverse of a non-zero element. Its norm lies in F_p, so is its own inverse.
        Element inverse() const {
            field->counters_.inv.add();
            const Element conjugates = conjugate_product(*this, 1, field->degree_ - 1);
            return (*this * conjugates).words[0].digit(0) == 1 ? conjugates : -conjugates;
        }
    };

    /// `modulus` is irreducible of degree at least 2.
    explicit BaseField(const SparsePolynomial& modulus)
        : degree_(modulus.degree), words_((degree_ + digits_per_word - 1) / digits_per_word),
          tail_(modulus.tail) {
        if (degree_ < 2 || words_ > max_words) {
            throw std::invalid_argument("the base field's degree must be from 2 to " +
                                        std::to_string(max_words * digits_per_word));
        }
    }
    BaseField(const BaseField&) = delete;
    BaseField& operator=(const BaseField&) = delete;

    unsigned degree() const { return degree_; }

    /// The image of an integer in F_p.
    Element constant(int value) const {
        Element element{this};
        set_digit(element, 0, residue<P>(value));
        return element;
    }

    /// The element whose coefficients are the base-p digits of `value`, which is in [0, p^m).
    Element from_integer(const Integer& value) const {
        const std::string digits = value.get_str(P);
        Element element{this};
        for (unsigned i = 0; i < digits.size(); ++i) {
            set_digit(element, i, digits[digits.size() - 1 - i] - '0');
        }
        return element;
    }

    Integer to_integer(const Element& element) const {
        Integer value;
        for (unsigned i = degree_; i-- > 0;) {
            value = value * P + element.words[i / digits_per_word].digit(i % digits_per_word);
        }
        return value;
    }

private:
    /// Sets digit i, which was zero, to `value` in [0, P).
    static void set_digit(Element& element, unsigned i, unsigned value) {
        if (value != 0) {
            element.words[i / digits_per_word].planes[value - 1] |= std::uint64_t{1}
                                                                    << i % digits_per_word;
        }
    }

    /// Multiplies by t^places, for places < 64. The top word has room for it.
    static void shift_up(Word* words, unsigned size, unsigned places) {
#pragma GCC unroll 4
        for (unsigned i = size - 1; i > 0; --i) {
            words[i] = words[i] << places | words[i - 1].overflow(places);
        }
        words[0] = words[0] << places;
    }

    [[nodiscard]] Element add(Element a, const Element& b) const {
        counters_.add.add();
        for (unsigned i = 0; i < words_; ++i) {
            a.words[i] = a.words[i] + b.words[i];
        }
        return a;
    }

    /// Most of the paper's base fields fit two words, for which the comb is unrolled.
    [[nodiscard]] Element multiply(const Element& a, const Element& b) const {
        counters_.mul.add();
        return degree_ + width <= 2 * digits_per_word ? comb<true>(a, b) : comb<false>(a, b);
    }

    /// The left-to-right comb of Lopez and Dahab, `width` digits of each word of a at a time.
    template <bool TwoWords>
    [[nodiscard]] Element comb(const Element& a, const Element& b) const {
        constexpr unsigned room = TwoWords ? 2 : max_words + 1;
        const unsigned size = TwoWords ? 2 : words_;
        const unsigned row = TwoWords ? 2 : words_ + 1;

        // multiples[w] is b times the digits that Slice::window packs into w.
        std::array<std::array<Word, room>, 1U << width * (P - 1)> multiples;
        multiples[0] = {};
        std::array<Word, room> shifted{};
        std::copy_n(b.words.begin(), size, shifted.begin());
        for (unsigned digit = 0, known = 1; digit < width; ++digit, known *= P) {
            for (const unsigned w : std::span(windows).first(known)) {
#pragma GCC unroll 2
                for (unsigned j = 0; j < row; ++j) {
                    const Word lower = multiples[w][j];
                    multiples[w | 1U << digit][j] = lower + shifted[j];
                    if constexpr (P == 3) {
                        multiples[w | 1U << (width + digit)][j] = lower + -shifted[j];
                    }
                }
            }
            shift_up(shifted.data(), row, 1);
        }

        std::array<Word, 2 * room> product{};
        for (unsigned step = (digits_per_word + width - 1) / width; step-- > 0;) {
            shift_up(product.data(), 2 * size, width);
            const auto multiple = [&](unsigned i) -> const auto& {
                return multiples[(a.words[i] >> step * width).window(width)];
            };
            if constexpr (TwoWords) { // Written out, so that the product stays in registers.
                product[0] = product[0] + multiple(0)[0];
                product[1] = product[1] + multiple(0)[1] + multiple(1)[0];
                product[2] = product[2] + multiple(1)[1];
            } else {
                for (unsigned i = 0; i < size; ++i) {
                    const auto& words = multiple(i);
                    for (unsigned j = 0; j < row; ++j) {
                        product[i + j] = product[i + j] + words[j];
                    }
                }
            }
        }
        return reduce({product.data(), 2 * size}, a);
    }

    /// a(t)^p = a(t^p).
    [[nodiscard]] Element frobenius(const Element& a) const {
        counters_.frobenius.add();
        std::array<Word, P * max_words> spread;
        for (unsigned i = 0; i < words_; ++i) {
#pragma GCC unroll 3
            for (unsigned part = 0; part < P; ++part) {
                spread[P * i + part] = a.words[i].spread(part);
            }
        }
        return reduce({spread.data(), P * words_}, a);
    }

    /// Replaces t^m by minus the tail, a word at a time from the top. Overwrites `words`, and
    /// returns `element` with the remainder in it.
    [[nodiscard]] Element reduce(std::span<Word> words, Element element) const {
        const unsigned lowest = degree_ / digits_per_word;
        for (auto i = static_cast<unsigned>(words.size()); i-- > lowest;) {
            const unsigned kept = i == lowest ? degree_ % digits_per_word : 0;
            // A tail that reaches within 64 places of t^m folds back into the same word.
            for (Word high = words[i] >> kept; !high.is_zero(); high = words[i] >> kept) {
                words[i] = words[i] + -(high << kept);
                for (const auto& [exponent, coefficient] : tail_) {
                    const Word term = coefficient == 1 ? -high : high;
                    const unsigned place = i * digits_per_word + kept - degree_ + exponent;
                    const unsigned word = place / digits_per_word;
                    const unsigned offset = place % digits_per_word;
                    words[word] = words[word] + (term << offset);
                    if (word < i) {
                        words[word + 1] = words[word + 1] + term.overflow(offset);
                    }
                }
            }
        }
        std::copy_n(words.begin(), words_, element.words.begin());
        return element;
    }

    unsigned degree_;
    unsigned words_;
    std::vector<Term> tail_;
    Counters counters_{"fpm"};
};

} // namespace pairwarp::reference::supersingular
