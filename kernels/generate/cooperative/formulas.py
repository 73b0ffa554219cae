"""The formulas of the pairing, and the routines that each layout makes of them."""

from __future__ import annotations

from dataclasses import dataclass

from .machine import MEMORY_ORDER, P_INDEX, Q_INDEX, T_INDEX, WARP, Cell, Register
from .symbols import Field, Form, Value, Wide, reduced, squared, xi

#: The coefficients of an element of Fp2[w] / (w^6 - xi), by power of w. Absent ones are zero.
Fp12 = dict[int, Value]
#: What a routine leaves in the accumulator.
Assignment = dict[Cell, Form]


@dataclass(frozen=True)
class Point:
    """(x / z, y / z) on the twist."""

    x: Value
    y: Value
    z: Value


def _sum_by_power(terms: list[tuple[int, Value, Value]]) -> Fp12:
    """The sum of a b w^k over the terms (k, a, b), for k < 12."""
    sums: dict[int, list[Wide]] = {k: [] for k in MEMORY_ORDER}
    for k, a, b in terms:
        sums[k % 6].append((a if k < 6 else xi(a)) * b)
    return {k: reduced(*wides) for k, wides in sums.items()}


def multiply(f: Fp12, g: Fp12) -> Fp12:
    """The schoolbook product: unlike Karatsuba's, it gives every lane the same work."""
    return _sum_by_power([(i + j, f[i], g[j]) for j in sorted(g) for i in f])


def square(f: Fp12) -> Fp12:
    crossed = [(i + j, 2 * f[j], f[i]) for i in range(6) for j in range(i + 1, 6)]
    return _sum_by_power(crossed + [(2 * i, f[i], f[i]) for i in range(6)])


def conjugate(f: Fp12) -> Fp12:
    """f^(p^6)."""
    return {k: -a if k % 2 else a for k, a in f.items()}


def frobenius(field: Field, f: Fp12, power: int) -> Fp12:
    """f^(p^power)."""
    step = field.curve.xi ** ((field.curve.p**power - 1) // 6)
    return {
        k: reduced((a.conjugate() if power % 2 else a) * field.constant(step**k))
        for k, a in f.items()
    }


def cyclotomic_square(f: Fp12) -> Fp12:
    """Granger and Scott (PKC 2010), section 3.2. With s = w^3 and f = A + B w + C w^2,
    f^2 = (3A^2 - 2 conj A) + (3s C^2 + 2 conj B) w + (3B^2 - 2 conj C) w^2."""

    def square_in_fp4(x: Value, y: Value) -> tuple[Value, Value]:
        xy = reduced(x * y)
        if x.field.layout == WARP:  # it has lanes to spare, and so saves on sums
            return squared(x) + xi(squared(y)), 2 * xy
        return reduced((x + y) * (x + xi(y))) - xy - xi(xy), 2 * xy

    (a0, a1), (b0, b1), (c0, c1) = (square_in_fp4(f[k], f[k + 3]) for k in range(3))
    squares = [a0, xi(c1), b0, a1, c0, b1]
    return {k: 3 * squares[k] - 2 * a for k, a in conjugate(f).items()}


def line(field: Field, constant: Value, x: Value, y: Value) -> Fp12:
    """The value of a line on the twist whose x and y terms hold P already."""
    return {0: constant, 2: x, 3: y} if field.curve.twist_is_m else {0: y, 1: x, 3: constant}


def doubling_step(field: Field, t: Point, px: Value, py: Value) -> tuple[Point, Fp12]:
    """2T and the tangent at T (Costello, Lange and Naehrig, PKC 2010, section 5):
      (2XY (Y^2 - 9bZ^2) : Y^2 (Y^2 + 18bZ^2) - 27 b^2 Z^4 : 8 Y^3 Z),
      (Y^2 - 3bZ^2) - 3X^2 x + 2YZ y.
    A D-type twist has b / xi for b. There each quadratic is taken times xi, to keep b small."""
    if field.curve.twist_is_m:
        x, y, z = t.x, t.y, xi(t.z)
    else:
        x, y, z = xi(t.x), xi(t.y), t.z
    xx, xy, yy, yz = reduced(x * t.x), reduced(x * t.y), reduced(y * t.y), reduced(y * t.z)
    e = reduced(3 * field.curve.b * z * t.z)
    doubled = Point(
        2 * reduced((yy - 3 * e) * xy),
        reduced((yy + 6 * e) * yy - 3 * e * e),
        8 * reduced(yy * yz),
    )
    return doubled, line(field, yy - e, reduced(-3 * xx * px), reduced(2 * yz * py))


def addition_step(
    field: Field, t: Point, qx: Value, qy: Value, px: Value, py: Value
) -> tuple[Point, Fp12]:
    """T + Q and the chord through them, for T != +-Q (Aranha et al., section 4)."""
    rise = reduced(qy * t.z) - t.y
    run = reduced(qx * t.z) - t.x
    run_squared = reduced(run * run)
    cube = reduced(run * run_squared)
    g = reduced(t.x * run_squared)
    h = reduced(t.z * reduced(rise * rise)) - cube - 2 * g
    total = Point(reduced(h * run), reduced((g - h) * rise - t.y * cube), reduced(t.z * cube))
    return total, line(field, reduced(run * qy - rise * qx), reduced(rise * px), reduced(-run * py))


def psi(field: Field, x: Value, y: Value) -> tuple[Value, Value]:
    """The Frobenius map, carried to the twist."""
    for_x, for_y = map(field.constant, field.curve.psi)
    return reduced(x.conjugate() * for_x), reduced(y.conjugate() * for_y)


def routines(field: Field) -> dict[str, Assignment]:
    """Every routine of the field's layout, by the name that the programs use."""
    f, g = _read(field, Register.ACCUMULATOR), _read(field, Register.OPERAND)
    miller = _warp_steps(field, f) if field.layout == WARP else _tile_steps(field, f)
    return miller | {
        "MULTIPLY": _assign(field, multiply(f, g)),
        "DIVIDE": _assign(field, multiply(f, conjugate(g))),
        "CYCLOTOMIC_SQUARE": _assign(field, cyclotomic_square(f)),
        "CONJUGATE": _assign(field, conjugate(f)),
        **{f"FROBENIUS_{k}": _assign(field, frobenius(field, f, k)) for k in (1, 2, 3)},
    }


def _warp_steps(field: Field, f: Fp12) -> dict[str, Assignment]:
    """A warp moves T and f together."""
    t = Point(*(field.read(Register.ACCUMULATOR, T_INDEX + i) for i in (0, 2, 4)))
    qx, qy = (field.read(Register.ACCUMULATOR, Q_INDEX + i) for i in (0, 2))
    px, py = (field.read_fp(Register.ACCUMULATOR, P_INDEX + i) for i in (0, 1))

    def follow(f: Fp12, step: tuple[Point, Fp12]) -> Assignment:
        return _assign(field, multiply(f, step[1]), step[0])

    def add(x: Value, y: Value) -> Assignment:
        return follow(f, addition_step(field, t, x, y, px, py))

    one = _one(field)
    return {
        "START": _assign(field, one, Point(qx, qy, one[0])),
        "DOUBLE": follow(square(f), doubling_step(field, t, px, py)),
        "ADD": add(qx, qy),
        "SUBTRACT": add(qx, -qy),
        "NEGATE": _assign(field, conjugate(f), Point(t.x, -t.y, t.z)),
        "ADD_PSI": add(*psi(field, qx, qy)),
        "SUBTRACT_PSI_SQUARED": add(*psi(field, *psi(field, qx, -qy))),
    }


def _tile_steps(field: Field, f: Fp12) -> dict[str, Assignment]:
    """A tile does to f what a step asks for once, and then takes in each pair's line."""
    given = line(field, *(field.read(Register.OPERAND, i) for i in (0, 2, 4)))
    return {
        "START": _assign(field, _one(field)),
        "DOUBLE": _assign(field, square(f)),
        "ADD": {},
        "SUBTRACT": {},
        "NEGATE": _assign(field, conjugate(f)),
        "ADD_PSI": {},
        "SUBTRACT_PSI_SQUARED": {},
        "MULTIPLY_BY_LINE": _assign(field, multiply(f, given)),
    }


def _one(field: Field) -> Fp12:
    return {k: field.constant(field.curve.one * int(k == 0)) for k in MEMORY_ORDER}


def _read(field: Field, register: Register) -> Fp12:
    return {k: field.read(register, 2 * place) for place, k in enumerate(MEMORY_ORDER)}


def _assign(field: Field, f: Fp12, t: Point | None = None) -> Assignment:
    values = [f[k] for k in MEMORY_ORDER] + ([t.x, t.y, t.z] if t else [])
    forms = [form for value in values for form in (value.c0, value.c1)]
    return {field.layout.cell(Register.ACCUMULATOR, i): form for i, form in enumerate(forms)}
