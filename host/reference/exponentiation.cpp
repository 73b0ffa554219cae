#include "reference/exponentiation.hpp"

#include "reference/interrupt.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace pairwarp::reference {
namespace {

/// A product that starts empty, so that nothing is multiplied by one.
class Product {
public:
    void operator*=(const Element& factor) { value_ = value_ ? *value_ * factor : factor; }

    /// Multiplies by other^(p^times).
    void include(const Product& other, std::size_t times) {
        if (other.value_) {
            *this *= other.value_->frobenius(times);
        }
    }

    void square() {
        if (value_) {
            value_ = value_->square();
        }
    }

    [[nodiscard]] Element in(const Field& field) const { return value_.value_or(field.one()); }

private:
    std::optional<Element> value_;
};

/// base^1 to base^count.
std::vector<Element> small_powers(const Element& base, std::size_t count) {
    std::vector<Element> powers{base};
    while (powers.size() < count) {
        powers.push_back(powers.back() * base);
    }
    return powers;
}

/// The parameter from 1 to `limit` that costs least.
template <class Cost>
std::size_t cheapest(std::size_t limit, Cost cost) {
    std::size_t best = 1;
    for (std::size_t candidate = 2; candidate <= limit; ++candidate) {
        best = cost(candidate) < cost(best) ? candidate : best;
    }
    return best;
}

/// Bases by their exponents, which are positive, the greatest first.
using Powers = std::map<Integer, Product, std::greater<>>;

/// The product of the powers, by Bos and Coster's rule a^m b^n = a^(m mod n) (a^(m div n) b)^n.
Element multi_power(const Field& field, Powers powers) {
    while (powers.size() > 1) {
        const auto greatest = powers.extract(powers.begin());
        const Element a = greatest.mapped().in(field);
        const Integer n = powers.begin()->first;
        powers[n] *= a.pow(greatest.key() / n);
        if (greatest.key() % n != 0) {
            powers[greatest.key() % n] *= a;
        }
    }
    return powers.empty() ? field.one()
                          : powers.begin()->second.in(field).pow(powers.begin()->first);
}

} // namespace

Element avanzi_mihailescu(const Element& base, const Polynomial& exponent) {
    std::size_t longest = 0;
    std::size_t total = 0;
    for (const Integer& coefficient : exponent) {
        longest = std::max(longest, bit_length(coefficient));
        total += bit_length(coefficient);
    }
    const bool is_signed =
        std::any_of(exponent.begin(), exponent.end(), [](const Integer& c) { return c < 0; });
    const std::size_t width = cheapest(std::min<std::size_t>(longest, 12), [&](std::size_t w) {
        return ((is_signed ? std::size_t{2} : 1) << w) + (total - (total >> w)) / w;
    });
    const std::size_t mask = (std::size_t{1} << width) - 1;
    const std::vector<Element> positive = small_powers(base, mask);
    const std::vector<Element> negative =
        is_signed ? small_powers(base.inverse(), mask) : std::vector<Element>();

    Product result;
    for (std::size_t position = longest; position-- > 0;) {
        poll_interrupt();
        result.square();
        for (std::size_t i = 0; position % width == 0 && i < exponent.size(); ++i) {
            const std::size_t digit = Integer(abs(exponent[i]) >> position).get_ui() & mask;
            if (digit != 0) {
                result *= (exponent[i] > 0 ? positive : negative)[digit - 1].frobenius(i);
            }
        }
    }
    return result.in(base.field());
}

Element nogami(const Element& base, const Polynomial& exponent) {
    // The exponent's bits form a matrix: `rows` rows, each of `blocks` coefficients of `bits` bits.
    const Field& field = base.field();
    const std::size_t bits = bit_length(field.characteristic());
    const auto blocks_of = [&](std::size_t rows) { return (exponent.size() + rows - 1) / rows; };
    const std::size_t rows = cheapest(std::min<std::size_t>(exponent.size(), 10), [&](auto n) {
        const std::size_t columns = blocks_of(n) * bits;
        const std::size_t frobenius_maps = (blocks_of(n) - 1) << n;
        return columns - (columns >> n) + (n << (n - 1)) + frobenius_maps / 2;
    });
    const std::size_t blocks = blocks_of(rows);

    // Gather the powers base^(2^position) by the pattern of their column, and by block.
    std::vector<std::vector<Product>> gathered(std::size_t{1} << rows,
                                               std::vector<Product>(blocks));
    Element square = base;
    for (std::size_t position = 0; position < bits; ++position) {
        poll_interrupt();
        square = position == 0 ? base : square.square();
        for (std::size_t block = 0; block < blocks; ++block) {
            std::size_t pattern = 0;
            for (std::size_t row = 0; row * blocks + block < exponent.size(); ++row) {
                pattern |= std::size_t{bit(exponent[row * blocks + block], position)} << row;
            }
            if (pattern != 0) {
                gathered[pattern][block] *= square;
            }
        }
    }

    std::vector<Product> row_products(rows);
    for (std::size_t pattern = 1; pattern < gathered.size(); ++pattern) {
        poll_interrupt();
        Product column;
        for (std::size_t block = 0; block < blocks; ++block) {
            column.include(gathered[pattern][block], block);
        }
        for (std::size_t row = 0; row < rows; ++row) {
            if ((pattern >> row) % 2 == 1) {
                row_products[row].include(column, 0);
            }
        }
    }
    Product result;
    for (std::size_t row = 0; row < rows; ++row) {
        result.include(row_products[row], row * blocks);
    }
    return result.in(field);
}

Element scott(const Element& base, const Integer& x, const std::vector<Polynomial>& exponent) {
    std::vector<Element> by_x{base}; // base^(x^j)
    Powers positive;
    Powers negative;
    for (std::size_t i = 0; i < exponent.size(); ++i) {
        poll_interrupt();
        for (std::size_t j = 0; j < exponent[i].size(); ++j) {
            const Integer& coefficient = exponent[i][j];
            if (coefficient == 0) {
                continue;
            }
            while (by_x.size() <= j) {
                by_x.push_back(by_x.back().pow(x));
            }
            (coefficient > 0 ? positive : negative)[abs(coefficient)] *= by_x[j].frobenius(i);
        }
    }
    return multi_power(base.field(), std::move(positive)) /
           multi_power(base.field(), std::move(negative));
}

} // namespace pairwarp::reference
