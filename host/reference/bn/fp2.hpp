// Fp and Fp2 = Fp[i]/(i^2 - beta), with products kept apart from their reductions.
//
// This folder follows two papers, and counts operations as they do:
//   [ABLR] Aranha, Barreto, Longa and Ricardini, "The realm of the pairings", SAC 2013.
//   [A+]   Azarderakhsh et al., "Fast software implementations of bilinear pairings", IEEE TDSC
//   2017.
// A subtraction, a negation or a halving is one "fp.add", and two on a double-width value.
#pragma once

#include "reference/field.hpp"

#include <array>

namespace pairwarp::reference::bn {

class Tower;

/// A residue in [0, p). It must not outlive its tower.
struct Fp {
    const Tower* tower;
    Integer value;

    bool operator==(const Fp&) const = default;
    Fp operator+(const Fp& other) const;
    Fp operator-(const Fp& other) const;
    Fp operator-() const;
    [[nodiscard]] Fp half() const;

    /// Throws std::domain_error for zero.
    [[nodiscard]] Fp inverse() const;
};

/// A sum of products that awaits its one reduction. Only reduce() makes it a factor again.
struct Wide {
    const Tower* tower;
    Integer value;

    Wide operator+(const Wide& other) const;
    Wide operator-(const Wide& other) const;
    [[nodiscard]] Wide half() const;
};

/// n x for a small n > 0, by additions.
template <class T>
T times(long n, const T& x) {
    if (n == 1) {
        return x;
    }
    const T half = times(n / 2, x);
    return n % 2 == 0 ? half + half : half + half + x;
}

/// sum + n x for any small n, by additions.
template <class T>
T plus_multiple(const T& sum, long n, const T& x) {
    if (n == 0) {
        return sum;
    }
    return n > 0 ? sum + times(n, x) : sum - times(-n, x);
}

/// A constant c[0] + c[1] i so small that a product with it is made of additions. c[0] > 0.
using SmallConstant = std::array<long, 2>;

/// c0 + c1 i.
template <class T>
struct Quadratic {
    T c0, c1;

    bool operator==(const Quadratic&) const = default;
    Quadratic operator+(const Quadratic& other) const { return {c0 + other.c0, c1 + other.c1}; }
    Quadratic operator-(const Quadratic& other) const { return {c0 - other.c0, c1 - other.c1}; }
    Quadratic operator-() const { return {-c0, -c1}; }
    [[nodiscard]] Quadratic half() const { return {c0.half(), c1.half()}; }
    [[nodiscard]] Quadratic conjugate() const { return {c0, -c1}; }
    [[nodiscard]] const Tower& tower() const { return *c0.tower; }

    [[nodiscard]] Quadratic times_small(const SmallConstant& c) const;
    [[nodiscard]] Quadratic times_xi() const;
};

using Fp2 = Quadratic<Fp>;
using Wide2 = Quadratic<Wide>;

/// The constants of Fp12 = Fp2[w]/(w^6 - xi), and how it reduces.
class Tower {
public:
    /// `xi` lies in Fp[i]/(i^2 - beta), where both are small and p = 1 mod 6. Unless `lazy` is
    /// set, every product in Fp2 is reduced at once.
    Tower(const Element& xi, bool lazy);
    Tower(const Tower&) = delete;
    Tower& operator=(const Tower&) = delete;

    [[nodiscard]] Fp2 constant(long n) const { return {{this, n}, {this, 0}}; }
    [[nodiscard]] Fp2 convert(const Element& x) const { return {{this, x[0]}, {this, x[1]}}; }

    const Integer p;
    const long beta;
    const SmallConstant xi;
    const bool lazy;

    /// [n - 1][j] is xi^(j (p^n - 1) / 6), by which the power p^n multiplies w^j. For n = 2 it
    /// lies in Fp.
    std::array<std::array<Fp2, 6>, 3> frobenius;
};

template <class T>
Quadratic<T> Quadratic<T>::times_small(const SmallConstant& c) const {
    return {plus_multiple(times(c[0], c0), tower().beta * c[1], c1),
            plus_multiple(times(c[0], c1), c[1], c0)};
}

template <class T>
Quadratic<T> Quadratic<T>::times_xi() const {
    return times_small(tower().xi);
}

Fp operator*(const Fp& a, const Fp& b);

// The papers' unreduced operations.
Wide2 wide_product(const Fp2& a, const Fp2& b); ///< Karatsuba: 3 products in Fp
Wide2 wide_product(const Fp2& a, const Fp& b);  ///< 2 products
Wide2 wide_square(const Fp2& a);                ///< the complex method: 2 products
Wide2 widen(const Fp2& a);
Fp2 reduce(const Wide2& a);

Fp2 operator*(const Fp2& a, const Fp2& b);
Fp2 operator*(const Fp2& a, const Fp& b);
Fp2 square(const Fp2& a);

/// [A+], Algorithm 2. Throws std::domain_error for zero.
Fp2 inverse(const Fp2& a);

} // namespace pairwarp::reference::bn
