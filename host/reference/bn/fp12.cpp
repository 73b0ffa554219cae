#include "reference/bn/fp12.hpp"

namespace pairwarp::reference::bn {
namespace {

const struct {
    Counter mul{"fp12.mul"}, sqr{"fp12.sqr"}, inv{"fp12.inv"}, frobenius{"fp12.frobenius"};
} tower_counters;

/// Karatsuba: 6 products.
Wide6 wide_product(const Fp6& a, const Fp6& b) {
    const Wide2 t0 = wide_product(a.c0, b.c0);
    const Wide2 t1 = wide_product(a.c1, b.c1);
    const Wide2 t2 = wide_product(a.c2, b.c2);
    return {t0 + cross_term(a.c1, a.c2, b.c1, b.c2, t1 + t2).times_xi(),
            cross_term(a.c0, a.c1, b.c0, b.c1, t0 + t1) + t2.times_xi(),
            cross_term(a.c0, a.c2, b.c0, b.c2, t0 + t2) + t1};
}

/// Chung and Hasan's SQR3 (1 product, 4 squares) in [ABLR], and their SQR2 (2 and 3) in [A+].
Wide6 wide_square(const Fp6& a, Formulas formulas) {
    // d0 to d4 are the coefficients of the square as a polynomial in v.
    const Wide2 d0 = wide_square(a.c0);
    const Wide2 d3 = wide_product(a.c1 + a.c1, a.c2);
    const Wide2 d4 = wide_square(a.c2);
    const Fp2 ends = a.c0 + a.c2;
    const Wide2 at_minus_one = wide_square(ends - a.c1);
    Wide2 d1;
    Wide2 even_sum; // d0 + d2 + d4
    if (formulas == Formulas::aranha) {
        const Wide2 at_one = wide_square(ends + a.c1);
        even_sum = (at_one + at_minus_one).half();
        d1 = at_one - even_sum - d3;
    } else {
        d1 = wide_product(a.c0 + a.c0, a.c1);
        even_sum = at_minus_one + d1 + d3;
    }
    return {d0 + d3.times_xi(), d1 + d4.times_xi(), even_sum - d0 - d4};
}

/// [A+], Algorithm 3.
Fp6 inverse(const Fp6& a) {
    const Fp2 xi_a1 = a.c1.times_xi();
    const Fp2 t0 = reduce(wide_square(a.c0) - wide_product(xi_a1, a.c2));
    const Fp2 t1 = reduce(wide_square(a.c2).times_xi() - wide_product(a.c0, a.c1));
    const Fp2 t2 = reduce(wide_square(a.c1) - wide_product(a.c0, a.c2));
    const Fp2 scale = inverse(reduce(wide_product(xi_a1, t2) + wide_product(a.c0, t0) +
                                     wide_product(a.c2.times_xi(), t1)));
    return {t0 * scale, t1 * scale, t2 * scale};
}

} // namespace

Fp6 reduce(const Wide6& a) {
    return {reduce(a.c0), reduce(a.c1), reduce(a.c2)};
}

Wide2 cross_term(const Fp2& a0, const Fp2& a1, const Fp2& b0, const Fp2& b1, const Wide2& sum) {
    return wide_product(a0 + a1, b0 + b1) - sum;
}

Fp12 Fp12::from_powers(const std::array<Fp2, 6>& g) {
    return {{g[0], g[2], g[4]}, {g[1], g[3], g[5]}};
}

std::array<Fp2, 6> Fp12::powers() const {
    return {even.c0, odd.c0, even.c1, odd.c1, even.c2, odd.c2};
}

Fp12 Fp12::frobenius(std::size_t n) const {
    tower_counters.frobenius.add();
    const std::array<Fp2, 6>& factors = even.c0.tower().frobenius.at(n - 1);
    std::array<Fp2, 6> g = powers();
    g[0] = n == 2 ? g[0] : g[0].conjugate();
    for (std::size_t j = 1; j < g.size(); ++j) {
        g[j] = n == 2 ? g[j] * factors[j].c0 : g[j].conjugate() * factors[j];
    }
    return from_powers(g);
}

Fp12 operator*(const Fp12& a, const Fp12& b) {
    tower_counters.mul.add();
    const Wide6 low = wide_product(a.even, b.even);
    const Wide6 high = wide_product(a.odd, b.odd);
    return {reduce(low + high.times_v()),
            reduce(wide_product(a.even + a.odd, b.even + b.odd) - (low + high))};
}

Fp12 square(const Fp12& a, Formulas formulas) {
    tower_counters.sqr.add();
    if (formulas == Formulas::aranha) {
        const Wide6 low = wide_square(a.even, formulas);
        const Wide6 high = wide_square(a.odd, formulas);
        return {reduce(low + high.times_v()),
                reduce(wide_square(a.even + a.odd, formulas) - (low + high))};
    }
    const Fp6 cross = reduce(wide_product(a.even, a.odd));
    const Fp6 mixed = reduce(wide_product(a.even + a.odd, a.even + a.odd.times_v()));
    return {mixed - cross - cross.times_v(), cross + cross};
}

Fp12 inverse(const Fp12& a, Formulas formulas) {
    tower_counters.inv.add();
    const Fp6 scale =
        inverse(reduce(wide_square(a.even, formulas) - wide_square(a.odd, formulas).times_v()));
    return {reduce(wide_product(a.even, scale)), -reduce(wide_product(a.odd, scale))};
}

} // namespace pairwarp::reference::bn
