"""Square roots, and the map of RFC 9380. They follow field/square_root.h and hash/, whose comments
have the proofs."""

from __future__ import annotations

from itertools import accumulate

from ..algebra import Fp2
from ..curve import Curve, HashSuite
from ..root_chain import root_of_minus, root_steps
from .points import Point, add
from .values import Value, constant, join, norm, parts, select, sign, squarings


def _inverse_root(curve: Curve, a: Value) -> Value:
    """a^((p - 3) / 4), in Fp."""
    powers = {1: a}
    for step in root_steps(curve):
        power = squarings(powers[step.source], step.squarings)
        powers[step.result] = power * powers[step.factor] if step.factor else power
    return powers[(curve.p - 3) // 4]


def sqrt_ratio(curve: Curve, z: Fp2, u: Value, v: Value) -> tuple[Value, Value]:
    """(0, a root of u / v) if there is one, and otherwise (not 0, a root of z u / v)."""
    if u.degree == 1:
        root = _inverse_root(curve, u * v) * u
        error = root * root * v - u
        return error, select(error, root, root * constant(root_of_minus(curve, z.c0)))

    a = v.conjugate() * u
    a_norm = norm(a)
    root = _inverse_root(curve, a_norm) * a_norm
    error = root * root - a_norm
    a0, a1 = parts(select(error, a, a * constant(z)))
    root = select(error, root, root * constant(root_of_minus(curve, z.norm())))

    half = constant(curve.one / (curve.one * 2))
    delta = (a0 + root) * half
    delta = select(delta, a0, delta)
    n = norm(v) * delta
    t = _inverse_root(curve, n)
    x0, x1 = delta * t, a1 * half * t
    return error, select(t * t * n - constant(curve.one), join(x0, x1), join(-x1, x0))


def map_to_isogenous(curve: Curve, suite: HashSuite, u: Value) -> Point:
    """The simplified SWU map (appendix F.2)."""
    z, a, b = (constant(c, u.degree) for c in (suite.z, suite.a, suite.b))
    z_uu = u * u * z
    t = z_uu * z_uu + z_uu
    n, d = (t + constant(curve.one)) * b, select(t, z, -t) * a
    dd = d * d
    ddd = dd * d
    error, y = sqrt_ratio(curve, suite.z, (n * n + dd * a) * n + ddd * b, ddd)
    y = select(error, y, z_uu * u * y)
    return Point(select(error, n, n * z_uu), select(sign(u) - sign(y), y, -y) * d, d)


def isogeny_of_sum(suite: HashSuite, first: Point, second: Point) -> Point:
    """The isogeny (section 6.6.3), applied once for two points."""
    x, y, z = add(first, second, lambda t: t * constant(suite.b * 3), constant(suite.a))
    z_powers = list(accumulate([z] * (len(suite.y) - 1), Value.__mul__))

    def homogeneous_value(polynomial: list[Fp2]) -> Value:
        value, *lower = map(constant, reversed(polynomial))
        for coefficient, power in zip(lower, z_powers, strict=False):
            value = value * x + power * coefficient
        return value

    k = homogeneous_value(suite.kernel)
    image_y = select(
        z, y, homogeneous_value(suite.y) * y
    )  # at infinity, all the polynomials vanish
    return Point(homogeneous_value(suite.x) * k, image_y, k * k * k * z)
