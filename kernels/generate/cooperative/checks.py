"""What a schedule must pass before it is written out. Each check raises ValueError.

They read the finished instructions, and take nothing on trust from the scheduler.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from ..algebra import Point, multiply, negative
from ..curve import Curve, require
from . import textbook
from .machine import P_INDEX, Q_INDEX, QUOTIENT_BITS, WARP, Flag, Instruction, Register, Schedules
from .programs import Step

_USES = (Flag.HOLD, Flag.MULTIPLY, Flag.STORE)
_FETCHES = (Flag.NONE, Flag.SCALE, Flag.CONSTANT, Flag.CONSTANT | Flag.SCALE)
_TRIMS = (Flag.NONE, Flag.DIVIDE)
_KNOWN_FLAGS = {
    *_FETCHES,
    *(fetch | trim | use for fetch in _FETCHES for trim in _TRIMS for use in _USES),
    *(Flag.REDUCE | trim | Flag.STORE for trim in _TRIMS),
    Flag.SHARE,
}


def prove_bounds(curve: Curve, schedules: Schedules) -> None:
    """Proves that whatever values below p the slots hold, no routine overflows a sum, reads
    outside its team or its tables, or leaves anything but values below p in the slots."""
    require(all(0 <= c < curve.p for c in schedules.constants), "a constant is not below p")
    for name, code in schedules.routines.items():
        try:
            for instruction in code:
                _check_ranges(schedules, instruction)
            for lane in range(schedules.layout.lanes):
                _prove_lane(curve, code, lane)
        except ValueError as error:
            raise ValueError(f"{schedules.layout.name} routine {name}: {error}") from None


def _check_ranges(schedules: Schedules, instruction: Instruction) -> None:
    layout, flags = schedules.layout, instruction.flags
    origins = len(schedules.constants) if Flag.CONSTANT in flags else layout.lanes
    require(len(instruction.routes) == layout.lanes, "a lane has no route")
    require(all(0 <= route.origin < origins for route in instruction.routes), "no such origin")
    require({instruction.source, instruction.target} <= set(range(layout.slots)), "no such slot")
    in_products = instruction.target // layout.degree == Register.PRODUCTS
    require(in_products == (Flag.REDUCE in flags), "reductions, and they alone, go to PRODUCTS")
    require(layout.degree > 1 or Flag.SHARE not in flags, "this layout shares no products")
    require(flags in _KNOWN_FLAGS, "the machine has no such instruction")


def _prove_lane(curve: Curve, code: list[Instruction], lane: int) -> None:
    """Follows the greatest value that each of a lane's variables can have."""
    p, radix = curve.p, 1 << (32 * curve.limbs(32))
    total = left = wide = shared = 0
    summing = holding = False
    for instruction in code:
        flags, coefficient = instruction.flags, instruction.routes[lane].coefficient
        if Flag.SHARE in flags or Flag.REDUCE in flags:
            require(not (summing or holding), "a sum is left unfinished")
        if Flag.SHARE in flags:
            shared = wide
            continue
        if Flag.REDUCE in flags:
            total, wide, shared = wide // radix + p, shared, 0
        else:
            require(Flag.SCALE in flags or abs(coefficient) <= 1, "a coefficient is lost")
            total += abs(coefficient) * (p if coefficient < 0 else p - 1)
        require(total.bit_length() <= curve.bits + QUOTIENT_BITS, "a sum overflows")

        if Flag.DIVIDE in flags:
            total = min(total, 2 * p - 1)
        if Flag.STORE in flags:
            require(total < 2 * p, "a stored value may not be below p")
        if Flag.HOLD in flags or Flag.MULTIPLY in flags:
            require(total < radix, "an operand overflows")
        if Flag.HOLD in flags:
            left = total
        if Flag.MULTIPLY in flags:
            require(holding, "a product has no left operand")
            wide += left * total
            require(wide < radix * radix << 32, "a wide sum overflows")
        summing = not any(use in flags for use in _USES)
        if not summing:
            total, holding = 0, Flag.HOLD in flags
    require(not summing and wide == shared == 0, "a sum is left unfinished")


@dataclass(frozen=True)
class KnownAnswer:
    p: Point
    q: Point
    value: list[int]

    @staticmethod
    def of(curve: Curve) -> KnownAnswer:
        """On multiples of the generators, whose own coordinates may be as special as 1."""
        p, q = (multiply(0x9E37, group.generator) for group in (curve.g1, curve.g2))
        if p is None or q is None:
            raise ValueError("the groups are too small")
        return KnownAnswer(p, q, textbook.pairing(curve, p, q))


def check_pairing(
    curve: Curve, schedules: Schedules, loop: list[str], final_steps: list[Step], known: KnownAnswer
) -> None:
    """Runs both programs as the kernels do, and compares the result with the textbook's. A wrong
    schedule is a wrong polynomial, which is all but sure to differ at this point."""
    miller = _Simulation(curve, schedules)
    if schedules.layout == WARP:
        miller.write(Register.ACCUMULATOR, Q_INDEX, [c for x in known.q for c in (x.c0, x.c1)])
        miller.write(Register.ACCUMULATOR, P_INDEX, [x.c0 for x in known.p])
    for step, line in zip(loop, _lines(curve, loop, known), strict=True):
        miller.run(step)
        if line and schedules.layout != WARP:
            miller.write(Register.OPERAND, 0, [c for x in line for c in (x.c0, x.c1)])
            miller.run("MULTIPLY_BY_LINE")

    final = _Simulation(curve, schedules)
    final.write(Register.ACCUMULATOR, 0, miller.accumulator())
    final.exponentiate(final_steps)
    require(
        final.accumulator() == known.value,
        f"the {schedules.layout.name} schedules do not compute the pairing",
    )


def _lines(curve: Curve, loop: list[str], known: KnownAnswer) -> list[textbook.Line | None]:
    """What the tile's kernel `lines` gives for each step, up to factors in Fp2."""
    t = q = known.q
    image = textbook.psi(curve, q)
    addends = {"ADD": q, "SUBTRACT": negative(q), "ADD_PSI": image}
    addends["SUBTRACT_PSI_SQUARED"] = negative(textbook.psi(curve, image))
    lines: list[textbook.Line | None] = []
    for step in loop:
        line = None
        if step == "NEGATE":
            t = negative(t)
        elif step != "START":
            t, line = textbook.chord(t, t if step == "DOUBLE" else addends[step], known.p)
        lines.append(line)
    return lines


class _Simulation:
    """One team, on integers modulo p. Slots start with noise, so nothing can rely on them."""

    def __init__(self, curve: Curve, schedules: Schedules) -> None:
        self._p = curve.p
        self._layout = layout = schedules.layout
        self._constants = schedules.constants
        self._routines = {
            name: [(frozenset(f for f in Flag if f in i.flags), i) for i in code]
            for name, code in schedules.routines.items()
        }
        noise = Random(0)
        self._slots = [
            [noise.randrange(curve.p) for _ in range(layout.lanes)] for _ in range(layout.slots)
        ]

    def write(self, register: Register, first: int, values: Sequence[int]) -> None:
        for index, value in enumerate(values, start=first):
            cell = self._layout.cell(register, index)
            self._slots[cell.slot][cell.lane] = value

    def accumulator(self) -> list[int]:
        cells = (self._layout.cell(Register.ACCUMULATOR, index) for index in range(12))
        return [self._slots[cell.slot][cell.lane] for cell in cells]

    def exponentiate(self, steps: list[Step]) -> None:
        saved: dict[int, list[int]] = {}
        for action, place in steps:
            if action == "INVERT":
                self._slots[0] = [x and pow(x, -1, self._p) for x in self._slots[0]]
            elif action == "SAVE":
                saved[place] = self.accumulator()
            elif action.startswith("TAKE_"):
                require(place in saved, "a step takes what was never saved")
                self.write(Register[action.removeprefix("TAKE_")], 0, saved[place])
            else:
                self.run(action)

    def run(self, routine: str) -> None:
        total = left = wide = shared = zeros = [0] * self._layout.lanes
        for flags, instruction in self._routines[routine]:
            routes = instruction.routes
            if Flag.SHARE in flags:
                shared = wide
            elif Flag.REDUCE in flags:
                total, wide, shared = wide, shared, zeros
            else:
                row = self._constants if Flag.CONSTANT in flags else self._slots[instruction.source]
                total = [
                    x + route.coefficient * row[route.origin]
                    for x, route in zip(total, routes, strict=True)
                ]
            if Flag.HOLD in flags:
                left, total = total, zeros
            if Flag.MULTIPLY in flags:
                wide, total = [x + a * b for x, a, b in zip(wide, left, total, strict=True)], zeros
            if Flag.STORE in flags:
                for lane, route in enumerate(routes):
                    if route.keeps:
                        self._slots[instruction.target][lane] = total[lane] % self._p
                total = zeros
