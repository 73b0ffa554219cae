"""The routines that each cooperative layout makes of the formulas."""

from __future__ import annotations

from collections.abc import Iterable

from ..curve import Curve
from ..formulas import points, tower
from ..formulas.points import Affine, Line, Point
from ..formulas.tower import MEMORY_ORDER, Element, schoolbook
from ..formulas.values import Value, given
from .machine import LINE_INDEX, P_INDEX, Q_INDEX, T_INDEX, WARP, Layout, Register

#: What a routine leaves in the accumulator: an Fp2 from each of these indices on.
Assignment = dict[int, Value]


def routines(curve: Curve, layout: Layout) -> dict[str, Assignment]:
    """Every routine of a layout, by the name that the programs use."""
    f, g = _fp12(Register.ACCUMULATOR), _fp12(Register.OPERAND)

    def multiply(factor: Element) -> Assignment:
        """A tile's six lanes want six equal sums. A warp's are enough for Karatsuba's nine."""
        is_warp = layout == WARP
        return _set_f(tower.multiply(f, factor, schoolbook) if is_warp else schoolbook(f, factor))

    return (_warp_steps(curve, f) if layout == WARP else _tile_steps(curve, f)) | {
        "MULTIPLY": multiply(g),
        "DIVIDE": multiply(tower.conjugate(g)),
        "CYCLOTOMIC_SQUARE": _set_f(tower.cyclotomic_square(f, fewest_products=layout != WARP)),
        "CONJUGATE": _set_f(tower.conjugate(f)),
        **{f"FROBENIUS_{k}": _set_f(tower.frobenius(curve, f, k)) for k in (1, 2, 3)},
    }


def later(step: str) -> str:
    """The routine by which a warp's later pairs take a step, once the first has done what the step
    does to f."""
    return f"LATER_{step}" if step in ("START", "DOUBLE", "NEGATE") else step


def _warp_steps(curve: Curve, f: Element) -> dict[str, Assignment]:
    """A warp moves T and f together. A line takes two rounds of products, so f takes it in during
    the next step, whichever pair's that is."""
    p = Affine(*(given((Register.ACCUMULATOR, P_INDEX + i), 1) for i in (0, 1)))
    q, t = (
        Affine(*_read(Register.ACCUMULATOR, Q_INDEX, 2)),
        Point(*_read(Register.ACCUMULATOR, T_INDEX, 3)),
    )
    owed = Line(*_read(Register.ACCUMULATOR, LINE_INDEX, 3))
    current = schoolbook(f, points.line_value(curve, owed))

    def follow(f: Element, moved: Point, line: Line) -> Assignment:
        return _set_f(f) | _set(T_INDEX, moved) | _set(LINE_INDEX, points.at_point(line, p))

    one, zero, *_ = tower.one(curve)
    no_line = Line(one, zero, zero) if curve.twist_is_m else Line(zero, zero, one)
    conjugate = owed._replace(y=-owed.y)  # up to its sign
    start, negate = _set(T_INDEX, points.projective(curve, q)), {T_INDEX + 2: -t.y}
    doubling = points.doubling_step(curve, t)
    steps = {
        "START": _set_f(tower.one(curve)) | _set(LINE_INDEX, no_line) | start,
        "DOUBLE": follow(tower.square(current, schoolbook), *doubling),
        "NEGATE": _set_f(tower.conjugate(f)) | _set(LINE_INDEX, conjugate) | negate,
        later("START"): start,
        later("DOUBLE"): follow(current, *doubling),
        later("NEGATE"): negate,
        "FINISH": _set_f(current),
    }
    for name, addend in points.addends(curve, q).items():
        steps[name] = follow(current, *points.addition_step(t, addend))
    return steps


def _tile_steps(curve: Curve, f: Element) -> dict[str, Assignment]:
    """A tile does to f what a step asks for once, and then takes in each pair's line."""
    line = points.line_value(curve, Line(*_read(Register.OPERAND, 0, 3)))
    return {
        "START": _set_f(tower.one(curve)),
        "DOUBLE": _set_f(tower.schoolbook_square(f)),
        "ADD": {},
        "SUBTRACT": {},
        "NEGATE": _set_f(tower.conjugate(f)),
        "ADD_PSI": {},
        "SUBTRACT_PSI_SQUARED": {},
        "MULTIPLY_BY_LINE": _set_f(schoolbook(f, line)),
    }


def _read(register: Register, first: int, count: int) -> list[Value]:
    return [given((register, first + 2 * k), 2) for k in range(count)]


def _fp12(register: Register) -> Element:
    stored = _read(register, 0, 6)
    return [stored[MEMORY_ORDER.index(k)] for k in range(6)]


def _set(first: int, values: Iterable[Value]) -> Assignment:
    return {first + 2 * k: value for k, value in enumerate(values)}


def _set_f(f: Element) -> Assignment:
    return _set(0, (f[k] for k in MEMORY_ORDER))
