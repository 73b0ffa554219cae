// The ways of multiplying two polynomials that Table 2 of Estibals compares.
#pragma once

#include "reference/supersingular/slice.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace pairwarp::reference::supersingular {

/// A sum that spends no addition on its first term, so that the counts are those of the formula.
template <class T>
class Sum {
public:
    /// Adds `factor` times `term`, for a factor in F_2 or F_3 given as 0, 1 or 2.
    void add(const T& term, unsigned factor = 1) {
        if (factor != 0) {
            const T scaled = factor == 1 ? term : -term;
            total_ = total_ ? *total_ + scaled : scaled;
        }
    }

    [[nodiscard]] T value_or(const T& zero) const { return total_.value_or(zero); }

private:
    std::optional<T> total_;
};

template <class T>
std::vector<T> values(const std::vector<Sum<T>>& sums, const T& zero) {
    std::vector<T> result;
    result.reserve(sums.size());
    for (const Sum<T>& sum : sums) {
        result.push_back(sum.value_or(zero));
    }
    return result;
}

// Below, a and b have n coefficients each, and their product has 2n - 1. A caller that already
// knows its leading coefficient passes that as `leading`, and saves one product.

template <class T>
std::vector<T> schoolbook(std::span<const T> a, std::span<const T> b, const T* leading = nullptr) {
    const std::size_t last = a.size() - 1;
    std::vector<T> product;
    product.reserve(2 * last + 1);
    for (std::size_t i = 0; i <= last; ++i) {
        for (std::size_t j = 0; j <= last; ++j) {
            const T term = leading != nullptr && i + j == 2 * last ? *leading : a[i] * b[j];
            if (i + j == product.size()) {
                product.push_back(term);
            } else {
                product[i + j] = product[i + j] + term;
            }
        }
    }
    return product;
}

struct Karatsuba {
    /// If not, the three half-size products are schoolbook ones.
    bool recursive;
    /// For odd n, the low half and the sum of the halves end in the same coefficient, so their
    /// products share one (Montgomery, "Five, six, and seven-term Karatsuba-like formulae",
    /// section 2.3). Three terms always take six products, as in the usual formula.
    bool montgomery_trick;
};

template <class T>
std::vector<T> karatsuba(std::span<const T> a, std::span<const T> b, Karatsuba method,
                         const T* leading = nullptr) {
    const std::size_t n = a.size();
    if (n == 1) {
        return schoolbook(a, b, leading);
    }
    const std::size_t half = (n + 1) / 2;
    const auto multiply = [method](std::span<const T> x, std::span<const T> y, const T* known) {
        return method.recursive ? karatsuba(x, y, method, known) : schoolbook(x, y, known);
    };
    const auto sum_of_halves = [half](std::span<const T> x) {
        std::vector<T> sum(x.begin(), x.begin() + half);
        for (std::size_t i = half; i < x.size(); ++i) {
            sum[i - half] = sum[i - half] + x[i];
        }
        return sum;
    };

    const bool shared = n % 2 == 1 && (method.montgomery_trick || n == 3);
    std::vector<T> product = multiply(a.first(half), b.first(half), nullptr);
    const std::vector<T> high = multiply(a.subspan(half), b.subspan(half), leading);
    std::vector<T> middle =
        multiply(sum_of_halves(a), sum_of_halves(b), shared ? &product.back() : nullptr);
    if (n % 2 == 1) {
        middle.pop_back(); // It would cancel against the low product's.
    }
    for (std::size_t i = 0; i < middle.size(); ++i) {
        middle[i] = middle[i] - (i < high.size() ? product[i] + high[i] : product[i]);
    }

    // product + middle X^half + high X^(2 half). Only `middle` has a term in X^(2 half - 1).
    product.push_back(middle[half - 1]);
    product.insert(product.end(), high.begin(), high.end());
    for (std::size_t i = 0; i < middle.size(); ++i) {
        if (i != half - 1) {
            product[half + i] = product[half + i] + middle[i];
        }
    }
    return product;
}

/// Five terms in 13 products (Montgomery's formula, from the same paper), in characteristic P.
template <unsigned P, class T>
std::vector<T> montgomery_five_terms(std::span<const T> a, std::span<const T> b, const T& zero) {
    const auto forms = [](std::span<const T> x) -> std::array<T, 13> {
        const T low = x[0] + x[1];
        const T high = x[3] + x[4];
        const T left = x[0] - x[2] - x[3];
        const T right = x[1] + x[2] - x[4];
        return {low + x[2] + high, left - x[4], x[0] + right, low - high, left, right, high, low,
                x[0] - x[4],       x[4],        x[3],         x[1],       x[0]};
    };
    // Row k gives the coefficient of X^k from the 13 products.
    static constexpr int weights[9][13] = {
        {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1},      {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, -1, -1},
        {0, 0, 1, 0, 0, -1, 0, -1, -1, 1, 0, 2, 1},   {1, -1, -2, 1, 0, 2, -1, 0, 3, -3, 0, -2, -2},
        {-1, 2, 2, -2, -1, -1, 1, 1, -4, 3, 1, 1, 3}, {1, -2, -1, 1, 2, 0, 0, -1, 3, -2, -2, 0, -3},
        {0, 1, 0, 0, -1, 0, -1, 0, -1, 1, 2, 0, 1},   {0, 0, 0, 0, 0, 0, 1, 0, 0, -1, -1, 0, 0},
        {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0},
    };
    const auto x = forms(a);
    const auto y = forms(b);
    std::vector<Sum<T>> product(9);
    for (std::size_t j = 0; j < x.size(); ++j) {
        const T term = x[j] * y[j];
        for (std::size_t k = 0; k < product.size(); ++k) {
            product[k].add(term, residue<P>(weights[k][j]));
        }
    }
    return values(product, zero);
}

/// Five terms in 12 products and 53 additions, already reduced: only in characteristic 3 and
/// modulo X^5 - X + 1. This is the formula of Cenk and Ozbudak in Algorithm 1 of Estibals, whose
/// p10 is printed with b9 for b8.
template <class T>
std::vector<T> cenk_ozbudak(std::span<const T> a, std::span<const T> b) {
    const auto forms = [](std::span<const T> x) -> std::array<T, 12> {
        const T x5 = x[0] + x[1];
        const T x6 = x[2] + x[3];
        const T x7 = x[2] - x[3];
        const T x8 = x[0] + x[4];
        const T x9 = x[4] + x5;
        return {x[0],           x[1],
                x[4],           x5,
                x[1] - x[3],    x[1] - x6,
                x[2] - x8,      x6 + x9,
                x6 - x9,        x[0] - x[4] + x7,
                x[1] - x7 - x8, x[3] - x[4] + x5};
    };
    std::array<T, 12> p = forms(a);
    const auto y = forms(b);
    for (std::size_t i = 0; i < p.size(); ++i) {
        p[i] = p[i] * y[i];
    }
    const T t0 = p[1] - p[3];
    const T t1 = p[7] + p[10];
    const T t2 = p[7] - p[10];
    const T t3 = p[2] + p[4];
    const T t4 = p[8] - p[6];
    const T t5 = p[11] - t0;
    return {t4 - t0 - t2 - p[4], p[2] - p[0] - p[9] - t1 - t5, p[5] - p[8] - t3 - t5, t2 - t3 + t4,
            p[4] - p[0] - p[6] + t1};
}

} // namespace pairwarp::reference::supersingular
