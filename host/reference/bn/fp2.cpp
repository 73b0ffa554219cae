#include "reference/bn/fp2.hpp"

#include <stdexcept>

namespace pairwarp::reference::bn {
namespace {

const struct {
    Counter add{"fp.add"}, mul{"fp.mul"}, sqr{"fp.sqr"}, inv{"fp.inv"}, reduce{"fp.reduce"};
    Counter mul2{"fp2.mul"}, sqr2{"fp2.sqr"}, inv2{"fp2.inv"}, reduce2{"fp2.reduce"};
} field_counters;

/// Half of n modulo an odd p. It lies in [0, p) if n does.
Integer halved(const Integer& n, const Integer& p) {
    return (n % 2 == 0 ? n : n + p) / 2;
}

/// Without lazy reduction, a value is of single width by the time that anything is added to it.
void count_wide_addition(const Tower& tower) {
    field_counters.add.add(tower.lazy ? 2 : 1);
}

Wide product(const Fp& a, const Fp& b) {
    field_counters.mul.add();
    return {a.tower, a.value * b.value};
}

Wide squared(const Fp& a) {
    field_counters.sqr.add();
    return {a.tower, a.value * a.value};
}

// A value is reduced either as it leaves a product or, lazily, after the sum that it goes into.

Wide finish_product(Wide a) {
    if (!a.tower->lazy) {
        field_counters.reduce.add();
        a.value = mod(a.value, a.tower->p);
    }
    return a;
}

Wide2 finish_product(Wide c0, Wide c1) {
    field_counters.reduce2.add(c0.tower->lazy ? 0 : 1);
    return {finish_product(std::move(c0)), finish_product(std::move(c1))};
}

/// Without lazy reduction, the remainder here stands for the corrections of modular additions.
Fp finish_sum(const Wide& a) {
    field_counters.reduce.add(a.tower->lazy ? 1 : 0);
    return {a.tower, mod(a.value, a.tower->p)};
}

/// The residue of least magnitude, of a constant that is small.
long small(const Integer& n, const Integer& p) {
    return Integer(mod(n + p / 2, p) - p / 2).get_si();
}

} // namespace

Fp Fp::operator+(const Fp& other) const {
    field_counters.add.add();
    Fp sum{tower, value + other.value};
    if (sum.value >= tower->p) {
        sum.value -= tower->p;
    }
    return sum;
}

Fp Fp::operator-(const Fp& other) const {
    field_counters.add.add();
    Fp difference{tower, value - other.value};
    if (difference.value < 0) {
        difference.value += tower->p;
    }
    return difference;
}

Fp Fp::operator-() const {
    return Fp{tower, 0} - *this;
}

Fp Fp::half() const {
    field_counters.add.add();
    return {tower, halved(value, tower->p)};
}

Fp Fp::inverse() const {
    if (value == 0) {
        throw std::domain_error("zero has no inverse");
    }
    field_counters.inv.add();
    return {tower, power_mod(value, -1, tower->p)};
}

Wide Wide::operator+(const Wide& other) const {
    count_wide_addition(*tower);
    return {tower, value + other.value};
}

Wide Wide::operator-(const Wide& other) const {
    count_wide_addition(*tower);
    return {tower, value - other.value};
}

Wide Wide::half() const {
    count_wide_addition(*tower);
    return {tower, halved(value, tower->p)};
}

Tower::Tower(const Element& xi_element, bool is_lazy)
    : p(xi_element.field().characteristic()), beta(small(-xi_element.field().modulus()[0], p)),
      xi{small(xi_element[0], p), small(xi_element[1], p)}, lazy(is_lazy) {
    const Uncounted setting_up;
    const Element first = xi_element.pow((p - 1) / 6);
    Element root = first;
    for (auto& powers : frobenius) {
        for (std::size_t j = 0; j < powers.size(); ++j) {
            powers[j] = convert(root.pow(j));
        }
        root = root.frobenius() * first;
    }
}

Fp operator*(const Fp& a, const Fp& b) {
    return finish_sum(finish_product(product(a, b)));
}

Wide2 wide_product(const Fp2& a, const Fp2& b) {
    field_counters.mul2.add();
    const Wide low = product(a.c0, b.c0);
    const Wide high = product(a.c1, b.c1);
    return finish_product(plus_multiple(low, a.tower().beta, high),
                          product(a.c0 + a.c1, b.c0 + b.c1) - (low + high));
}

Wide2 wide_product(const Fp2& a, const Fp& b) {
    return finish_product(product(a.c0, b), product(a.c1, b));
}

Wide2 wide_square(const Fp2& a) {
    field_counters.sqr2.add();
    const long beta = a.tower().beta;
    const Wide mixed = product(a.c0 + a.c1, plus_multiple(a.c0, beta, a.c1));
    if (beta == -1) {
        return finish_product(mixed, product(a.c0 + a.c0, a.c1));
    }
    const Wide cross = product(a.c0, a.c1);
    return finish_product(plus_multiple(mixed, -1 - beta, cross), cross + cross);
}

Wide2 widen(const Fp2& a) {
    return {{a.c0.tower, a.c0.value}, {a.c1.tower, a.c1.value}};
}

Fp2 reduce(const Wide2& a) {
    field_counters.reduce2.add(a.tower().lazy ? 1 : 0);
    return {finish_sum(a.c0), finish_sum(a.c1)};
}

Fp2 operator*(const Fp2& a, const Fp2& b) {
    return reduce(wide_product(a, b));
}

Fp2 operator*(const Fp2& a, const Fp& b) {
    return {a.c0 * b, a.c1 * b};
}

Fp2 square(const Fp2& a) {
    return reduce(wide_square(a));
}

Fp2 inverse(const Fp2& a) {
    field_counters.inv2.add();
    const Wide norm = plus_multiple(finish_product(squared(a.c0)), -a.tower().beta,
                                    finish_product(squared(a.c1)));
    return (a * finish_sum(norm).inverse()).conjugate();
}

} // namespace pairwarp::reference::bn
