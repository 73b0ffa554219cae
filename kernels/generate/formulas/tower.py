"""Fp6 = Fp2[v] / (v^3 - xi) and Fp12 = Fp2[w] / (w^6 - xi), with v = w^2.

An element is the list of its coefficients, from the constant term up.
"""

from __future__ import annotations

from collections.abc import Callable

from ..curve import Curve
from .values import ZERO, Value, constant, inverse, reduced, select, total, xi

Element = list[Value]
Multiplication = Callable[[Element, Element], Element]

#: The powers of w whose coefficients an Fp12 holds, in memory order.
MEMORY_ORDER = (0, 2, 4, 1, 3, 5)


def _add(a: Element, b: Element) -> Element:
    return [x + y for x, y in zip(a, b, strict=True)]


def _subtract(a: Element, b: Element) -> Element:
    return [x - y for x, y in zip(a, b, strict=True)]


def _times_v(a: Element) -> Element:
    return [xi(a[2]), a[0], a[1]]


def _from_halves(even: Element, odd: Element) -> Element:
    return [c for pair in zip(even, odd, strict=True) for c in pair]


def one(curve: Curve) -> Element:
    return [constant(curve.one * int(k == 0), 2) for k in range(6)]


def schoolbook(a: Element, b: Element) -> Element:
    """A product in Fp6 or Fp12. It gives each coefficient the same work, which suits lanes."""
    n = len(a)
    return [
        reduced(total((a[k - j] if j <= k else xi(a[k - j])) * b[j] for j in range(n)))
        for k in range(n)
    ]


def schoolbook_square(f: Element) -> Element:
    terms = [(i + j, 2 * f[j], f[i]) for i in range(6) for j in range(i + 1, 6)]
    terms += [(2 * i, f[i], f[i]) for i in range(6)]
    return [
        reduced(total((a if power < 6 else xi(a)) * b for power, a, b in terms if power % 6 == k))
        for k in range(6)
    ]


def karatsuba(a: Element, b: Element) -> Element:
    """A product in Fp6, from six in Fp2."""
    v0, v1, v2 = (x * y for x, y in zip(a, b, strict=True))
    return [
        xi((a[1] + a[2]) * (b[1] + b[2]) - v1 - v2) + v0,
        (a[0] + a[1]) * (b[0] + b[1]) + (xi(v2) - v0 - v1),
        (a[0] + a[2]) * (b[0] + b[2]) - v0 - v2 + v1,
    ]


def twice_sparse(a: Element, b: Element) -> Element:
    """2ab in Fp6, where b is b0, b1 v, or their sum. The last takes four products, by Toom's method
    at 0, 1, -1 and infinity, transposed as in field/fp6.h."""
    if b[0] is ZERO or b[1] is ZERO:
        factor = 2 * (b[0] + b[1])
        return [c * factor for c in (_times_v(a) if b[0] is ZERO else a)]
    plus, minus = (a[1] + a[0]) * (b[0] + b[1]), (a[1] - a[0]) * (b[0] - b[1])
    even = plus - minus
    return [2 * ((xi(a[2]) - a[1]) * b[1]) + even, plus + minus, 2 * ((a[2] - a[0]) * b[0]) + even]


def multiply(f: Element, g: Element, product: Multiplication) -> Element:
    """A product in Fp12, from three in Fp6. Karatsuba's method is transposed, so that those are
    only added. With shared = f0 (g0 + g1), it is
      (shared + (v f1 - f0) g1) + (shared + (f1 - f0) g0) w."""
    (f0, f1), (g0, g1) = (f[::2], f[1::2]), (g[::2], g[1::2])
    shared = product(f0, _add(g0, g1))
    first, second = _subtract(_times_v(f1), f0), _subtract(f1, f0)
    even = _add(product(first, g1), shared)
    return _from_halves(even, _add(product(second, g0), shared))


def square(f: Element, product: Multiplication) -> Element:
    """From two products in Fp6: ((f0 + f1)(f0 + v f1) - (1 + v) f0 f1) + 2 f0 f1 w."""
    f0, f1 = f[::2], f[1::2]
    cross, both = product(f0, f1), product(_add(f0, f1), _add(_times_v(f1), f0))
    return _from_halves(_subtract(both, _add(_times_v(cross), cross)), [2 * c for c in cross])


def invert(f: Element) -> Element:
    """1 / f, and zero for zero: (f0 - f1 w) / (f0^2 - v f1^2). In Fp6 it is the adjugate over the
    norm (Azarderakhsh et al., algorithm 3)."""
    f0, f1 = f[::2], f[1::2]
    a0, a1, a2 = _subtract(karatsuba(f0, f0), _times_v(karatsuba(f1, f1)))
    adjugate = [a0 * a0 - xi(a1 * a2), xi(a2 * a2) - a0 * a1, a1 * a1 - a0 * a2]
    over_norm = inverse(xi(a2 * adjugate[1] + a1 * adjugate[2]) + a0 * adjugate[0])
    factor = [c * over_norm for c in adjugate]
    return _from_halves(karatsuba(f0, factor), [-c for c in karatsuba(f1, factor)])


def conjugate(f: Element) -> Element:
    """f^(p^6)."""
    return [-a if k % 2 else a for k, a in enumerate(f)]


def frobenius(curve: Curve, f: Element, power: int) -> Element:
    """f^(p^power)."""
    step = curve.xi ** ((curve.p**power - 1) // 6)
    images = [a.conjugate() if power % 2 else a for a in f]
    return [reduced(a * constant(step**k)) if k else a for k, a in enumerate(images)]


def cyclotomic_square(f: Element, *, fewest_products: bool) -> Element:
    """Granger and Scott (PKC 2010), section 3.2. With s = w^3 and f = A + B w + C w^2,
    f^2 = (3A^2 - 2 conj A) + (3s C^2 + 2 conj B) w + (3B^2 - 2 conj C) w^2.
    The other way has the fewest sums, and has its factors put in before it multiplies."""

    def square_in_fp4(x: Value, y: Value) -> tuple[Value, Value]:
        """x^2 + xi y^2 and xy, or else 3 and 6 times those."""
        if not fewest_products:
            return reduced(3 * (x * x)) + xi(reduced(3 * (y * y))), reduced(6 * (x * y))
        xy = reduced(x * y)
        return reduced((x + y) * (xi(y) + x)) - (xi(xy) + xy), xy

    def update(real: Value, cross: Value, a: Value, b: Value) -> tuple[Value, Value]:
        if fewest_products:
            return 2 * (real - a) + real, 2 * (3 * cross + b)
        return real - 2 * a, cross + 2 * b

    a0, a1 = update(*square_in_fp4(f[0], f[3]), f[0], f[3])
    real, cross = square_in_fp4(f[2], f[5])
    c0, c1 = update(*square_in_fp4(f[1], f[4]), f[2], f[5])
    b1, b0 = update(real, xi(cross), f[4], f[1])
    return [a0, b0, c0, a1, b1, c1]


#: The powers of w in B and C. Their squares do not depend on A (Karabina, 2013).
COMPRESSED = (1, 2, 4, 5)


def decompress(curve: Curve, values: list[Element]) -> list[Element]:
    """Recovers A in each value, with one inversion (Karabina, theorem 3.1):
      A1 = (xi C1^2 + 3 C0^2 - 2 B1) / 4 B0, or 2 C0 C1 / B1 where B0 = 0
      A0 = xi (2 A1^2 + B0 C1 - 3 B1 C0) + 1
    Both denominators are zero only for one. So is its numerator, so any other will do."""
    unit = constant(curve.one, 2)
    denominators = [select(f[1], select(f[4], unit, f[4]), 4 * f[1]) for f in values]
    whole = []
    for (_, b0, c0, _, b1, c1), factor in zip(values, _inverses(denominators), strict=True):
        a1 = select(b0, 2 * (c0 * c1), xi(c1 * c1) + 3 * (c0 * c0) - b1 - b1) * factor
        whole.append([xi(2 * (a1 * a1) + b0 * c1 - 3 * (b1 * c0)) + unit, b0, c0, a1, b1, c1])
    return whole


def _inverses(values: list[Value]) -> list[Value]:
    """Montgomery's trick. No value may be zero."""
    if len(values) == 1:
        return [inverse(values[0])]
    a, b, *rest = values
    of_both, *others = _inverses([a * b, *rest])
    return [of_both * b, of_both * a, *others]
