"""The pairing by its definition, which shares no formula with the programs that it checks."""

from __future__ import annotations

from dataclasses import dataclass

from ..algebra import Fp2, Point, add, multiply, negative
from ..curve import Curve
from .tower import MEMORY_ORDER

#: The coefficients of 1, w, ..., w^11 over Fp. Since w^6 = xi, i is w^6 less xi's real part.
Polynomial = list[int]
#: The terms (constant, x, y) of a line on the twist, with P put in.
Line = tuple[Fp2, Fp2, Fp2]


@dataclass(frozen=True)
class KnownAnswer:
    """A wrong program is a wrong polynomial, which is all but sure to differ at this point."""

    p: Point
    q: Point
    value: list[int]

    @staticmethod
    def of(curve: Curve) -> KnownAnswer:
        """On multiples of the generators, whose own coordinates may be as special as 1."""
        p, q = (multiply(0x9E37, group.generator) for group in (curve.g1, curve.g2))
        if p is None or q is None:
            raise ValueError("the groups are too small")
        return KnownAnswer(p, q, pairing(curve, p, q))


def chord(t: Point, q: Point, p: Point) -> tuple[Point, Line]:
    """T + Q, and the line through them."""
    total = add(t, q)
    if total is None:
        raise ValueError("Miller's loop meets a vertical line")
    slope = (total[1] + t[1]) / (t[0] - total[0])
    return total, (slope * t[0] - t[1], slope * p[0] * -1, p[1])


def psi(curve: Curve, q: Point) -> Point:
    return q[0].conjugate() * curve.psi[0], q[1].conjugate() * curve.psi[1]


def pairing(curve: Curve, p: Point, q: Point) -> list[int]:
    """The optimal ate pairing to the curve's fixed factor, as twelve integers in memory order."""
    f, t = [1] + [0] * 11, q

    def follow(addend: Point) -> None:
        nonlocal f, t
        t, line = chord(t, addend, p)
        f = _multiply(curve, f, _untwist(curve, line))

    for bit in f"{abs(curve.loop):b}"[1:]:
        f = _multiply(curve, f, f)
        follow(t)
        if bit == "1":
            follow(q)
    if curve.loop < 0:
        f, t = [-c if k % 2 else c for k, c in enumerate(f)], negative(t)
    if not curve.is_bls12:
        follow(psi(curve, q))
        follow(negative(psi(curve, psi(curve, q))))

    f = _power(curve, f, curve.fixed_factor % curve.r * (curve.p**12 - 1) // curve.r)
    return [c for k in MEMORY_ORDER for c in ((f[k] + curve.xi.c0 * f[k + 6]) % curve.p, f[k + 6])]


def _untwist(curve: Curve, line: Line) -> Polynomial:
    value = [0] * 12
    for k, term in zip((0, 2, 3) if curve.twist_is_m else (3, 1, 0), line, strict=True):
        value[k], value[k + 6] = term.c0 - curve.xi.c0 * term.c1, term.c1
    return value


def _multiply(curve: Curve, f: Polynomial, g: Polynomial) -> Polynomial:
    """Modulo w^12 - trace(xi) w^6 + norm(xi)."""
    product = [0] * 23
    for i, a in enumerate(f):
        for k, b in enumerate(g, start=i):
            product[k] += a * b
    real = curve.xi.c0
    for k in range(22, 11, -1):
        product[k - 6] += 2 * real * product[k]
        product[k - 12] -= (real * real - curve.beta) * product[k]
    return [c % curve.p for c in product[:12]]


def _power(curve: Curve, f: Polynomial, exponent: int) -> Polynomial:
    small = [[1] + [0] * 11]
    while len(small) < 16:
        small.append(_multiply(curve, small[-1], f))
    power = small[0]
    for digit in f"{exponent:x}":
        for _ in range(4):
            power = _multiply(curve, power, power)
        power = _multiply(curve, power, small[int(digit, 16)])
    return power
