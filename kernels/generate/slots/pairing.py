"""The slot machine's programs for pairings. In each, f is the first common variable."""

from __future__ import annotations

from collections.abc import Iterable

from ..curve import Curve
from ..exponents import compressed_length, signed_digits
from ..formulas import points, programs, tower
from ..formulas.points import Affine, Point
from ..formulas.programs import Power
from ..formulas.tower import COMPRESSED, MEMORY_ORDER, Element
from ..formulas.values import Value, inverse
from .machine import EACH_FRAME, Assignment, Home, Region, Source, Step

#: SEGMENT_LIMIT in abi.h. The kernel leaves a longer segment unwritten.
MOST_PAIRS = 8


def _fp12(region: Region, first: int = 0) -> list[Home]:
    return [Home(region, first + 2 * MEMORY_ORDER.index(k), 2) for k in range(6)]


def _read(homes: list[Home]) -> list[Value]:
    return [home.read() for home in homes]


def _assign(homes: list[Home], values: Element | Point | Affine) -> Assignment:
    return dict(zip(homes, values, strict=True))


_F = _fp12(Region.COMMON)
# The frame of a pair starts with its affine points.
_P = [Home(Region.FRAME, slot, 1) for slot in (0, 1)]
_Q = [Home(Region.FRAME, slot, 2) for slot in (2, 4)]


def _set_f(f: Element) -> Assignment:
    return _assign(_F, f)


def _times_line(line: Element) -> Assignment:
    return _set_f(tower.multiply(_read(_F), line, tower.twice_sparse))


def _loop(steps: list[str]) -> list[Step]:
    """Every pair takes each step. What a step does to f alone is done once, before them."""
    once = {"START": "SET_ONE", "DOUBLE": "SQUARE", "NEGATE": "CONJUGATE"}
    program: list[Step] = []
    for index, step in enumerate(steps):
        if step in once and index != 1:  # one needs no squaring
            program.append((once[step], 0))
        program.append((step, EACH_FRAME))
    return program


def _on_f(curve: Curve) -> dict[str, Assignment]:
    f = _read(_F)
    return {
        "SET_ONE": _set_f(tower.one(curve)),
        "SQUARE": _set_f(tower.square(f, tower.karatsuba)),
        "CONJUGATE": _set_f(tower.conjugate(f)),
    }


def miller_loop(curve: Curve) -> Source:
    """f = the product of the Miller functions of a pair in each frame."""
    t_homes = [Home(Region.FRAME, slot, 2) for slot in (6, 8, 10)]
    t, p, q = Point(*_read(t_homes)), Affine(*_read(_P)), Affine(*_read(_Q))

    def follow(moved: Point, line: points.Line) -> Assignment:
        value = points.line_value(curve, points.at_point(line, p))
        return _assign(t_homes, moved) | _times_line(value)

    routines = _on_f(curve) | {
        "START": _assign(t_homes, points.projective(curve, q)),
        "DOUBLE": follow(*points.doubling_step(curve, t)),
        "NEGATE": {t_homes[1]: -t.y},
    }
    for name, addend in points.addends(curve, q).items():
        routines[name] = follow(*points.addition_step(t, addend))
    return Source(routines, _loop(programs.miller_steps(curve)), 12, 12, MOST_PAIRS)


def twisted_miller_loop(curve: Curve) -> Source:
    """The same for hashes that have their cofactors, in two halves: see pairing/twisted_ate.h."""
    t_homes = [Home(Region.FRAME, slot, 1) for slot in (6, 7, 8)]
    first_half = _fp12(Region.COMMON, 12)
    t, p, q = Point(*_read(t_homes)), Affine(*_read(_P)), Affine(*_read(_Q))

    def follow(moved: Point, line: points.Line) -> Assignment:
        return _assign(t_homes, moved) | _times_line(points.twisted_line_value(line, *q))

    f, over_y, over_z = _read(_F), inverse(q.y), inverse(t.z)
    image = tower.frobenius(curve, _read(first_half), 1)
    both = tower.multiply(f, tower.conjugate(image) if curve.u < 0 else image, tower.karatsuba)
    images = tower.frobenius(curve, f, 2), tower.conjugate(tower.frobenius(curve, f, 1))
    routines = _on_f(curve) | {
        "DIVIDE_BY_Y": _assign(_Q, [q.x * over_y, over_y]),
        "START": _assign(t_homes, points.projective(curve, p)),
        "DOUBLE": follow(*points.doubling_step(curve, t)),
        "ADD": follow(*points.addition_step(t, p)),
        "SUBTRACT": follow(*points.addition_step(t, p.negative())),
        "KEEP_HALF": _assign(first_half, f),
        "MOVE_P_TO_T": _assign(_P, [t.x * over_z, t.y * over_z]),
        "JOIN_HALVES": _set_f(both),
        "MATCH_ATE": _set_f(tower.multiply(*images, tower.karatsuba)),
    }
    half = _loop(["START", *programs.ladder(abs(curve.u))])
    steps = [("DIVIDE_BY_Y", EACH_FRAME), *half, ("KEEP_HALF", 0), ("MOVE_P_TO_T", EACH_FRAME)]
    steps += [*half, ("JOIN_HALVES", 0), ("MATCH_ATE", 0)]
    return Source(routines, steps, 24, 10, MOST_PAIRS)


def final_exponentiation(curve: Curve) -> Source:
    """f = its final exponentiation. Each frame is a saved power. A power by u that is compressed
    keeps its terms in the first frames."""
    digits = signed_digits(abs(curve.u))
    terms = sum(map(abs, digits[: compressed_length(curve)]))
    chain = programs.final_exponentiation(
        curve,
        inverse=lambda f: Power("INVERT", (f,)),
        to_u=lambda f: Power("COMPRESSED_POWER", (f,)) if terms else f**curve.u,
    )
    steps: list[Step] = []
    operand = 0
    for action, place in chain:
        if action == "TAKE_OPERAND":  # it is used where it lies
            operand = terms + place
        elif action == "COMPRESSED_POWER":
            steps += _compressed_power(curve)
        else:
            steps.append((action, operand if action in ("MULTIPLY", "DIVIDE") else terms + place))

    saved = _fp12(Region.FRAME)
    f, g = _read(_F), _read(saved)
    routines = _on_f(curve) | {
        "SAVE": _assign(saved, f),
        "TAKE_ACCUMULATOR": _set_f(g),
        "INVERT": _set_f(tower.invert(f)),
        "MULTIPLY": _set_f(tower.multiply(f, g, tower.karatsuba)),
        "DIVIDE": _set_f(tower.multiply(f, tower.conjugate(g), tower.karatsuba)),
        "CYCLOTOMIC_SQUARE": _square_in_place(_F, range(6)),
        **{f"FROBENIUS_{k}": _set_f(tower.frobenius(curve, f, k)) for k in (1, 2, 3)},
    }
    if terms:
        routines |= _compression(curve, terms)
    return Source(routines, steps, 12, 12, 1 + max(frame for _, frame in steps))


def _square_in_place(homes: list[Home], powers: Iterable[int]) -> Assignment:
    square = tower.cyclotomic_square(_read(homes), fewest_products=True)
    return {homes[k]: square[k] for k in powers}


def _compressed_power(curve: Curve) -> list[Step]:
    """f^u. Compressed squares give a term for each of u's lower digits that is not zero. The last
    term is raised to the digits from its own up, and the others are multiplied in."""
    digits, length = signed_digits(abs(curve.u)), compressed_length(curve)
    action = {1: "MULTIPLY", -1: "DIVIDE"}
    steps = [("COMPRESS", 0)]
    factors: list[Step] = []
    for place, digit in enumerate(digits[:length]):
        steps += [("COMPRESSED_SQUARE", 0)] * (place > 0)
        if digit:
            steps.append(("SAVE_COMPRESSED", len(factors)))
            factors.append((action[digit], len(factors)))
    _, last = factors.pop()
    steps += [("DECOMPRESS", 0), ("TAKE_ACCUMULATOR", last)]
    for digit in reversed(digits[length - 1 : -1]):
        steps += [("CYCLOTOMIC_SQUARE", 0), *([(action[digit], last)] if digit else [])]
    return steps + factors + [("CONJUGATE", 0)] * (curve.u < 0)


def _compression(curve: Curve, terms: int) -> dict[str, Assignment]:
    """The four coefficients that are squared so often live among the temporaries."""
    near = [
        Home(Region.NEAR, 2 * COMPRESSED.index(k), 2) if k in COMPRESSED else _F[k]
        for k in range(6)
    ]
    frames = [_fp12(Region.FRAME, 12 * term) for term in range(terms)]
    whole = tower.decompress(curve, [_read(frame) for frame in frames])
    return {
        "COMPRESS": {near[k]: _F[k].read() for k in COMPRESSED},
        "COMPRESSED_SQUARE": _square_in_place(near, COMPRESSED),
        "SAVE_COMPRESSED": {h: near[k].read() for k in COMPRESSED for h in (frames[0][k], near[k])},
        "DECOMPRESS": {h[k]: f[k] for h, f in zip(frames, whole, strict=True) for k in (3, 0)},
    }
