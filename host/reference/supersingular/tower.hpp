// The field of the pairing's values, F_{q^k} = F_q[s][z] with k = 2p:
//   p = 2: s^2 = s + 1, z^2 = z + s;      p = 3: s^2 = -1, z^3 = z + b.
// F is an element of F_q: a number, or a variable of the coprocessor's macro-program.
#pragma once

#include "reference/supersingular/field.hpp"

namespace pairwarp::reference::supersingular {

/// c0 + c1 s.
template <unsigned P, class F = Fq<P>>
struct Fq2 {
    F c0, c1;

    bool operator==(const Fq2&) const = default;
    Fq2 operator+(const Fq2& other) const { return {c0 + other.c0, c1 + other.c1}; }
    Fq2 operator-(const Fq2& other) const { return {c0 - other.c0, c1 - other.c1}; }
    Fq2 operator-() const { return {-c0, -c1}; }

    /// Karatsuba: 3 products.
    Fq2 operator*(const Fq2& other) const {
        const F low = c0 * other.c0;
        const F high = c1 * other.c1;
        const F middle = (c0 + c1) * (other.c0 + other.c1) - low;
        return {low - high, P == 2 ? middle : middle - high};
    }

    [[nodiscard]] Fq2 with_sign(int sign) const { return sign > 0 ? *this : -*this; }
    [[nodiscard]] Fq2 times_s() const { return {-c1, P == 2 ? c0 + c1 : c0}; }
    [[nodiscard]] Fq2 conjugate() const { return {P == 2 ? c0 + c1 : c0, -c1}; }

    /// The power p^times.
    [[nodiscard]] Fq2 frobenius(unsigned times) const {
        const Fq2 raised{c0.frobenius(times), c1.frobenius(times)};
        return times % 2 == 1 ? raised.conjugate() : raised;
    }

    [[nodiscard]] Fq2 inverse() const {
        const Fq2 other = conjugate();
        const F scale = (c0 * other.c0 - c1 * other.c1).inverse();
        return {other.c0 * scale, other.c1 * scale};
    }
};

/// A polynomial in z of degree below p.
template <unsigned P, class F = Fq<P>>
struct Fqk {
    std::array<Fq2<P, F>, P> c;
    int b; ///< the curve's, which for p = 3 defines z

    static Fqk constant(const CompositeField<P>& field, int b, int value) {
        const Fq2<P, F> zero{field.constant(0), field.constant(0)};
        Fqk element{{}, b};
        element.c.fill(zero);
        element.c[0].c0 = field.constant(value);
        return element;
    }

    /// The remainder of d[0] + d[1] z + ... by the polynomial of z.
    static Fqk reduce(const std::array<Fq2<P, F>, 2 * P - 1>& d, int b) {
        if constexpr (P == 2) {
            return {{d[0] + d[2].times_s(), d[1] + d[2]}, b};
        } else {
            return {{d[0] + d[3].with_sign(b), d[1] + d[3] + d[4].with_sign(b), d[2] + d[4]}, b};
        }
    }

    bool operator==(const Fqk&) const = default;

    /// 9 products in F_q by Karatsuba for p = 2. For p = 3, 15: by evaluation at infinity and at
    /// the fourth roots of unity, where the inverse transform is free because 4 = 1.
    Fqk operator*(const Fqk& other) const {
        const Fq2<P, F> top = c[P - 1] * other.c[P - 1];
        if constexpr (P == 2) {
            const Fq2<P, F> low = c[0] * other.c[0];
            return reduce({low, (c[0] + c[1]) * (other.c[0] + other.c[1]) - low - top, top}, b);
        } else {
            const auto at_roots = [](const Fqk& a) -> std::array<Fq2<P, F>, 4> { // 1, -1, s, -s
                const Fq2<P, F> sum = a.c[0] + a.c[2];
                const Fq2<P, F> difference = a.c[0] - a.c[2];
                const Fq2<P, F> turned = a.c[1].times_s();
                return {sum + a.c[1], sum - a.c[1], difference + turned, difference - turned};
            };
            auto v = at_roots(*this);
            const auto w = at_roots(other);
            for (std::size_t i = 0; i < v.size(); ++i) {
                v[i] = v[i] * w[i];
            }
            const Fq2<P, F> real_even = v[0] + v[1];
            const Fq2<P, F> real_odd = v[0] - v[1];
            const Fq2<P, F> imaginary_even = v[2] + v[3];
            const Fq2<P, F> imaginary_odd = (v[2] - v[3]).times_s();
            return reduce({real_even + imaginary_even - top, real_odd - imaginary_odd,
                           real_even - imaginary_even, real_odd + imaginary_odd, top},
                          b);
        }
    }

    /// The power p^times. It takes z to z + times b for p = 3, and to z, z + s, z + 1, z + s + 1
    /// in turn for p = 2.
    [[nodiscard]] Fqk frobenius(unsigned times = 1) const {
        Fqk raised = *this;
        for (Fq2<P, F>& coefficient : raised.c) {
            coefficient = coefficient.frobenius(times);
        }
        auto& r = raised.c;
        if constexpr (P == 2) {
            r[0] = times % 2 == 1 ? r[0] + r[1].times_s() : r[0];
            r[0] = times % 4 >= 2 ? r[0] + r[1] : r[0];
        } else if (times % 3 != 0) {
            const int shift = times % 3 == 1 ? b : -b;
            r = {r[0] + r[1].with_sign(shift) + r[2], r[1] - r[2].with_sign(shift), r[2]};
        }
        return raised;
    }

    /// The power q^times, which costs only additions.
    [[nodiscard]] Fqk q_frobenius(unsigned times) const { return frobenius(times * degree()); }

    /// The power q^(k/2). It inverts an element whose order divides q^(k/2) + 1.
    [[nodiscard]] Fqk conjugate() const { return q_frobenius(P); }

    /// The inverse of an element that is not zero, through its norm to F_{q^2}.
    [[nodiscard]] Fqk inverse() const {
        Fqk result = conjugate_product(*this, 2 * degree(), P - 1);
        const Fq2<P, F> scale = (*this * result).c[0].inverse();
        for (Fq2<P, F>& coefficient : result.c) {
            coefficient = coefficient * scale;
        }
        return result;
    }

private:
    [[nodiscard]] unsigned degree() const { return c[0].c0.field->degree(); }
};

} // namespace pairwarp::reference::supersingular
