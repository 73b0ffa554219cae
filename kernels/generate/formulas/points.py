"""Points of the curve or of its twist, and the lines of Miller's loop. The degree of a point's
coordinates tells which curve it is on."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..curve import Curve
from .tower import Element
from .values import ZERO, Value, constant, reduced, xi


class Affine(NamedTuple):
    x: Value
    y: Value

    def negative(self) -> Affine:
        return Affine(self.x, -self.y)


class Point(NamedTuple):
    """(x / z, y / z)."""

    x: Value
    y: Value
    z: Value


class Line(NamedTuple):
    """constant + x X + y Y = 0."""

    constant: Value
    x: Value
    y: Value


def projective(curve: Curve, a: Affine) -> Point:
    return Point(a.x, a.y, constant(curve.one, a.x.degree))


def doubling_step(curve: Curve, t: Point) -> tuple[Point, Line]:
    """2T and the tangent at T, for any T (Costello, Lange and Naehrig, PKC 2010, section 5):
      (2XY (Y^2 - 9bZ^2) : (Y^2 + 9bZ^2)^2 - 108 b^2 Z^4 : 8 Y^3 Z),
      (Y^2 - 3bZ^2) - 3X^2 x + 2YZ y.
    A D-type twist has b / xi for b. There each quadratic is taken times xi, to keep b small."""
    quadratics, zz = [t.x * t.x, t.x * t.y, t.y * t.y, t.y * t.z], t.z * t.z
    if t.x.degree == 2 and curve.twist_is_m:
        zz = xi(zz)
    elif t.x.degree == 2:
        quadratics = [xi(quadratic) for quadratic in quadratics]
    xx, xy, yy, yz = map(reduced, quadratics)
    e = 3 * curve.b * reduced(zz)
    plus, two_yz = 3 * e + yy, 2 * yz
    doubled = Point(
        2 * reduced(xy * (-3 * e + yy)),
        reduced(plus * plus) - 12 * reduced(e * e),
        4 * reduced(two_yz * yy),
    )
    return doubled, Line(yy - e, -3 * xx, two_yz)


def addition_step(t: Point, q: Affine) -> tuple[Point, Line]:
    """T + Q and the chord through them, for T != +-Q (Aranha et al., section 4)."""
    rise = reduced(q.y * t.z) - t.y
    run = reduced(q.x * t.z) - t.x
    run_squared = reduced(run * run)
    cube = reduced(run * run_squared)
    g = reduced(t.x * run_squared)
    h = reduced(t.z * reduced(rise * rise)) - cube - g - g
    total = Point(reduced(h * run), reduced((g - h) * rise - t.y * cube), reduced(t.z * cube))
    return total, Line(reduced(run * q.y - rise * q.x), rise, -run)


def times_3b(curve: Curve, a: Value) -> Value:
    """3b a, for the b of the curve that a's degree stands for."""
    if a.degree == 2 and not curve.twist_is_m:
        return a * constant(curve.g2.b * 3)
    return 3 * curve.b * (xi(a) if a.degree == 2 else a)


def add(first: Point, second: Point, by_3b: Callable[[Value], Value], a: Value = ZERO) -> Point:
    """The sum of any two points of y^2 = x^3 + ax + b (Renes, Costello and Batina, section 3.1)."""
    xx, yy, zz = (one * other for one, other in zip(first, second, strict=True))
    xy = (first.x + first.y) * (second.x + second.y) - xx - yy
    yz = (first.y + first.z) * (second.y + second.z) - yy - zz
    xz = (first.x + first.z) * (second.x + second.z) - xx - zz
    a_zz = zz * a
    zz, xz, xx = by_3b(zz) + xz * a, by_3b(xz) + (xx - a_zz) * a, 3 * xx + a_zz
    plus, minus = yy + zz, yy - zz
    return Point(xy * minus - xz * yz, plus * minus + xz * xx, yz * plus + xx * xy)


def psi(curve: Curve, q: Affine) -> Affine:
    """The Frobenius map, carried to the twist."""
    for_x, for_y = map(constant, curve.psi)
    return Affine(reduced(q.x.conjugate() * for_x), reduced(q.y.conjugate() * for_y))


def addends(curve: Curve, q: Affine) -> dict[str, Affine]:
    """What each of Miller's addition steps adds to T, by its name in programs.py."""
    return {
        "ADD": q,
        "SUBTRACT": q.negative(),
        "ADD_PSI": psi(curve, q),
        "SUBTRACT_PSI_SQUARED": psi(curve, psi(curve, q.negative())),
    }


def at_point(line: Line, p: Affine) -> Line:
    """The terms of a line on the twist, with a point of the curve put in."""
    return Line(line.constant, reduced(line.x * p.x), reduced(line.y * p.y))


def line_value(curve: Curve, terms: Line) -> Element:
    """Those terms' sum in Fp12."""
    if curve.twist_is_m:
        return [terms.constant, ZERO, terms.x, terms.y, ZERO, ZERO]
    return [terms.y, terms.x, ZERO, terms.constant, ZERO, ZERO]


def twisted_line_value(line: Line, x_over_y: Value, over_y: Value) -> Element:
    """A line on the curve, at a point of an M-type twist: see pairing/twisted_ate.h."""
    return [line.y, x_over_y * line.x, ZERO, over_y * line.constant, ZERO, ZERO]
