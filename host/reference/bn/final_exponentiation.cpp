#include "reference/bn/final_exponentiation.hpp"

#include "reference/interrupt.hpp"

#include <algorithm>

namespace pairwarp::reference::bn {
namespace {

const struct {
    Counter cyclotomic{"fp12.cyclotomic_sqr"}, compressed{"fp12.compressed_sqr"};
} square_counters;

/// The two coefficients of (x + y w^3)^2.
std::array<Fp2, 2> square_in_fp4(const Fp2& x, const Fp2& y) {
    const Wide2 xx = wide_square(x);
    const Wide2 yy = wide_square(y);
    return {reduce(xx + yy.times_xi()), reduce(wide_square(x + y) - (xx + yy))};
}

Fp2 thrice_minus_twice(const Fp2& x, const Fp2& y) {
    return times(2, x - y) + x;
}
Fp2 thrice_plus_twice(const Fp2& x, const Fp2& y) {
    return times(2, x + y) + x;
}

/// Granger and Scott's square of A + B w + C w^2 over Fp4 has 3 w^3 C^2 + 2 conjugate(B) and
/// 3 B^2 - 2 conjugate(C) as its last two coefficients, and neither depends on A.
Compressed square_last_two(const Compressed& a) {
    const auto [b0, b1] = square_in_fp4(a.g1, a.g4);
    const auto [c0, c1] = square_in_fp4(a.g2, a.g5);
    return {thrice_plus_twice(c1.times_xi(), a.g1), thrice_minus_twice(c0, a.g4),
            thrice_minus_twice(b0, a.g2), thrice_plus_twice(b1, a.g5)};
}

/// Montgomery's trick: 3(n - 1) products and one inversion. No element is zero.
void invert_all(std::vector<Fp2>& elements) {
    std::vector<Fp2> prefixes{elements.at(0)};
    for (std::size_t i = 1; i < elements.size(); ++i) {
        prefixes.push_back(prefixes.back() * elements[i]);
    }
    Fp2 inverted = inverse(prefixes.back());
    for (std::size_t i = elements.size() - 1; i > 0; --i) {
        const Fp2 element = elements[i];
        elements[i] = inverted * prefixes[i - 1];
        inverted = inverted * element;
    }
    elements[0] = inverted;
}

/// A square in the subgroup that is needed in full.
Fp12 full_square(const Fp12& a, const Options& options) {
    return options.squaring == Squaring::plain ? square(a, options.formulas) : cyclotomic_square(a);
}

/// The power a^(2^i) for each i > 0 at which digits[i], of weight 2^i, is not zero.
template <class T, class Square>
std::vector<T> needed_squares(T a, const Digits& digits, Square square_of) {
    std::vector<T> squares;
    for (std::size_t i = 1; i < digits.size(); ++i) {
        poll_interrupt();
        a = square_of(a);
        if (digits[i] != 0) {
            squares.push_back(a);
        }
    }
    return squares;
}

/// Scott, Benger, Charlemagne, Dominguez Perez and Kachisa: exactly the power (p^4 - p^2 + 1) / r,
/// as y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36. 13 products and 4 squares beside the powers by u.
Fp12 scott(const Fp12& f, const Integer& u, const Options& options) {
    const Fp12 fu = cyclotomic_power(f, u, options);
    const Fp12 fu2 = cyclotomic_power(fu, u, options);
    const Fp12 fu3 = cyclotomic_power(fu2, u, options);
    const Fp12 y0 = f.frobenius(1) * f.frobenius(2) * f.frobenius(3);
    const Fp12 y1 = f.conjugate();
    const Fp12 y2 = fu2.frobenius(2);
    const Fp12 y3 = fu.frobenius(1).conjugate();
    const Fp12 y4 = (fu * fu2.frobenius(1)).conjugate();
    const Fp12 y5 = fu2.conjugate();
    const Fp12 y6 = (fu3 * fu3.frobenius(1)).conjugate();

    const Fp12 t0 = full_square(y6, options) * y4 * y5;
    const Fp12 t1 = full_square(full_square(y3 * y5 * t0, options) * (t0 * y2), options);
    return full_square(t1 * y1, options) * (t1 * y0);
}

/// [A+], equations (5) to (8): 10 products and 3 squares beside the powers by u.
Fp12 fuentes_castaneda(const Fp12& f, const Integer& u, const Options& options) {
    const Fp12 f_2u = full_square(cyclotomic_power(f, u, options), options);
    const Fp12 f_6u = full_square(f_2u, options) * f_2u;
    const Fp12 f_6u2 = cyclotomic_power(f_6u, u, options);
    const Fp12 f_12u3 = cyclotomic_power(full_square(f_6u2, options), u, options);
    const Fp12 a = f_12u3 * f_6u2 * f_6u;
    const Fp12 b = a * f_2u.conjugate();
    return a * f_6u2 * f * b.frobenius(1) * a.frobenius(2) * (b * f.conjugate()).frobenius(3);
}

} // namespace

bool naf_is_lighter(const Integer& n) {
    const auto weight = [](const Digits& digits) {
        return std::ranges::count_if(digits, [](int digit) { return digit != 0; });
    };
    return weight(naf_digits(n)) < weight(binary_digits(n));
}

Compressed compress(const Fp12& a) {
    return {a.odd.c0, a.even.c2, a.even.c1, a.odd.c2};
}

Compressed compressed_square(const Compressed& a) {
    square_counters.compressed.add();
    return square_last_two(a);
}

std::vector<Fp12> decompress(const std::vector<Compressed>& elements) {
    if (elements.empty()) {
        return {};
    }
    const Fp2 zero = elements[0].g1.tower().constant(0);
    const Fp2 one = elements[0].g1.tower().constant(1);

    // g3 is (xi g5^2 + 3 g2^2 - 2 g4) / (4 g1), or 2 g2 g5 / g4 if g1 is zero. Both denominators
    // vanish only for the element one, where g3 is zero.
    std::vector<Fp2> numerators;
    std::vector<Fp2> denominators;
    for (const auto& [g1, g4, g2, g5] : elements) {
        if (g1 != zero) {
            numerators.push_back(square(g5).times_xi() + thrice_minus_twice(square(g2), g4));
            denominators.push_back(times(4, g1));
        } else {
            numerators.push_back(times(2, g2 * g5));
            denominators.push_back(g4 != zero ? g4 : one);
        }
    }
    invert_all(denominators);

    std::vector<Fp12> result;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const auto& [g1, g4, g2, g5] = elements[i];
        const Fp2 g3 = numerators[i] * denominators[i];
        const Fp2 g0 = (g1 * g5 - thrice_minus_twice(g2 * g4, square(g3))).times_xi() + one;
        result.push_back(Fp12::from_powers({g0, g1, g2, g3, g4, g5}));
    }
    return result;
}

Fp12 cyclotomic_square(const Fp12& a) {
    square_counters.cyclotomic.add();
    const auto [g1, g4, g2, g5] = square_last_two(compress(a));
    const auto [a0, a1] = square_in_fp4(a.even.c0, a.odd.c1);
    return Fp12::from_powers(
        {thrice_minus_twice(a0, a.even.c0), g1, g2, thrice_plus_twice(a1, a.odd.c1), g4, g5});
}

Fp12 cyclotomic_power(const Fp12& a, const Integer& n, const Options& options) {
    Digits digits = naf_is_lighter(abs(n)) ? naf_digits(abs(n)) : binary_digits(abs(n));
    std::ranges::reverse(digits);
    std::vector<Fp12> factors =
        options.squaring == Squaring::compressed
            ? decompress(needed_squares(compress(a), digits, compressed_square))
            : needed_squares(a, digits, [&](const Fp12& x) { return full_square(x, options); });
    if (digits[0] != 0) {
        factors.insert(factors.begin(), a);
    }

    Fp12 product = factors.back(); // The leading digit is 1.
    auto factor = factors.begin();
    for (std::size_t i = 0; i + 1 < digits.size(); ++i) {
        if (digits[i] != 0) {
            product = product * (digits[i] > 0 ? *factor : factor->conjugate());
            ++factor;
        }
    }
    return n > 0 ? product : product.conjugate();
}

Fp12 final_exponentiation(const Fp12& f, const Integer& u, const Options& options) {
    // The easy part, (p^6 - 1)(p^2 + 1), lands in the subgroup.
    const Fp12 unitary = f.conjugate() * inverse(f, options.formulas);
    const Fp12 cyclotomic = unitary.frobenius(2) * unitary;
    return options.hard_part == HardPart::scott ? scott(cyclotomic, u, options)
                                                : fuentes_castaneda(cyclotomic, u, options);
}

Fp12 exact_root(const Fp12& value, const EngineCurve& curve, const Options& options) {
    return cyclotomic_power(value, power_mod(curve.fast_power, -1, curve.r), options);
}

} // namespace pairwarp::reference::bn
