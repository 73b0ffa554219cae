"""The slot machine's programs on points, for either group. The kernels that put their inputs in
place are in slots/group_kernels.inc.h."""

from __future__ import annotations

from functools import partial

from ..curve import Curve, Group, HashSuite
from ..formulas import hashing, points
from ..formulas.points import Point
from ..formulas.values import Value, constant
from .machine import EACH_FRAME, Assignment, Home, Region, Source

#: RANDOMIZED_SEGMENT_LIMIT in abi.h. The kernel leaves a longer segment unwritten.
MOST_ADDENDS = 4


def _elements(group: Group, region: Region, count: int, first: int = 0) -> list[Home]:
    return [Home(region, (first + k) * group.degree, group.degree) for k in range(count)]


def _point(homes: list[Home]) -> Point:
    return Point(*(home.read() for home in homes))


def _assign(homes: list[Home], values: Point | list[Value]) -> Assignment:
    return dict(zip(homes, values, strict=True))


def _integer(curve: Curve, home: Home, shift: int = 0) -> Value:
    """The element for limbs that spell an integer, shifted left."""
    return home.read() * constant(curve.one * (curve.radix(32) << shift))


def root(curve: Curve, group: Group, suite: HashSuite) -> Source:
    """From the integers of x, to a root of x^3 + b, or else of Z times that."""
    (home,) = _elements(group, Region.COMMON, 1)
    x, one = _integer(curve, home), constant(curve.one, group.degree)
    _, y = hashing.sqrt_ratio(curve, suite.z, x * x * x + constant(group.b), one)
    return Source({"ROOT": {home: y}}, [("ROOT", 0)], 2, 0, 1)


def map_to_curve(curve: Curve, group: Group, suite: HashSuite) -> Source:
    """Each of two frames has the integers of an element's upper and lower 256 bits. The sum of
    their maps is left in the first three common variables."""
    frame, next_frame = _elements(group, Region.FRAME, 3), _elements(group, Region.FRAME, 3, 4)
    u = _integer(curve, frame[0], 256) + _integer(curve, frame[1])
    total = hashing.isogeny_of_sum(suite, _point(frame), _point(next_frame))
    routines = {
        "MAP": _assign(frame, hashing.map_to_isogenous(curve, suite, u)),
        "JOIN": _assign(_elements(group, Region.COMMON, 3), total),
    }
    return Source(routines, [("MAP", EACH_FRAME), ("JOIN", 0)], 6, 4 * group.degree, 2)


def multiples(curve: Curve, group: Group) -> Source:
    """The routines of a sum of multiples, as in group/randomizer.inc.h. The kernel chooses their
    order, and keeps each frame's digits in a common slot.

    TABLES turns the projective point P in each frame into three rows, for P, [2] P and [theta] P.
    A row is (x, y, z, -y, wx, w^2 x), which holds the point's multiple by every unit.
    DOUBLE and ADD work on the first three elements of all; ADD takes the next three too.
    """
    by_3b, cube_root = partial(points.times_3b, curve), constant(group.cube_root)

    def row(a: Point) -> list[Value]:
        image = a.x * cube_root
        return [*a, -a.y, image, -(image + a.x)]

    frame = _elements(group, Region.FRAME, 18)
    p = _point(frame[:3])
    first = row(p)
    theta = points.add(p, Point(first[4], first[3], p.z), by_3b)
    sums, addend = _elements(group, Region.NEAR, 3), _elements(group, Region.NEAR, 3, 3)
    routines = {
        "TABLES": _assign(frame, first + row(points.doubling_step(curve, p)[0]) + row(theta)),
        "DOUBLE": _assign(sums, points.doubling_step(curve, _point(sums))[0]),
        "ADD": _assign(sums, points.add(_point(sums), _point(addend), by_3b)),
    }
    return Source(routines, [], MOST_ADDENDS, 18 * group.degree, MOST_ADDENDS)
