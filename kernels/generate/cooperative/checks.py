"""What a schedule must pass before it is written out. Each check raises ValueError.

They read the finished instructions, and take nothing on trust from the scheduler.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from ..algebra import add, negative
from ..curve import Curve, require
from ..formulas import textbook
from ..formulas.programs import Step
from ..formulas.textbook import KnownAnswer
from .machine import P_INDEX, QUOTIENT_BITS, WARP, Flag, Instruction, Register, Schedules
from .routines import later

_ENDINGS = (Flag.NONE, Flag.LAST, Flag.LAST | Flag.DIVIDE)
_KNOWN_FLAGS = {
    *(
        use | negate | scale | ending
        for use in (Flag.MULTIPLY, Flag.STORE)
        for negate in (Flag.NONE, Flag.NEGATE)
        for scale in (Flag.NONE, Flag.SCALE)
        for ending in _ENDINGS
    ),
    Flag.REDUCE,
    Flag.REDUCE | Flag.DIVIDE,
    Flag.SHARE,
}


def prove_bounds(curve: Curve, schedules: Schedules) -> None:
    """Proves that whatever values below p the accumulator and the operand hold, no routine lets a
    sum overflow or go negative, reads outside its team or its tables, or leaves anything but values
    below p in those registers."""
    for name, code in schedules.routines.items():
        try:
            for instruction in code:
                _check_ranges(schedules, instruction)
            _Bounds(curve, schedules).follow(code)
        except ValueError as error:
            raise ValueError(f"{schedules.layout.name} routine {name}: {error}") from None


def _check_ranges(schedules: Schedules, instruction: Instruction) -> None:
    layout, flags, routes = schedules.layout, instruction.flags, instruction.routes
    require(len(routes) == layout.lanes, "a lane has no route")
    require(all(0 <= route.origin < layout.lanes for route in routes), "no such origin")
    require(all(0 <= route.start < len(schedules.starts) for route in routes), "no such start")
    require({instruction.source, instruction.target} <= set(range(layout.slots)), "no such slot")
    in_products = instruction.target // layout.degree == Register.PRODUCTS
    require(in_products == (Flag.REDUCE in flags), "reductions, and they alone, go to PRODUCTS")
    require(layout.degree > 1 or Flag.SHARE not in flags, "this layout shares no products")
    require(flags in _KNOWN_FLAGS, "the machine has no such instruction")
    for route in routes:
        require(Flag.SCALE in flags or abs(route.coefficient) <= 1, "a coefficient is lost")
        require(Flag.NEGATE in flags or route.coefficient >= 0, "a sign is lost")


def _sums(code: list[Instruction]) -> list[list[Instruction]]:
    """The terms of each sum together, and each other instruction by itself."""
    groups: list[list[Instruction]] = [[]]
    for instruction in code:
        groups[-1].append(instruction)
        if instruction.flags & (Flag.LAST | Flag.SHARE | Flag.REDUCE):
            groups.append([])
    require(not groups.pop(), "a sum is left unfinished")
    uses = Flag.MULTIPLY | Flag.STORE
    require(all(len({i.flags & uses for i in g}) == 1 for g in groups), "a sum is left unfinished")
    return groups


class _Bounds:
    """Follows the greatest value that each variable can have, in any lane."""

    def __init__(self, curve: Curve, schedules: Schedules) -> None:
        self._curve, self._starts, layout = curve, schedules.starts, schedules.layout
        # What an earlier routine left in PRODUCTS may be anything.
        self._slots = [curve.p - 1] * 2 * layout.degree + [curve.radix(32)] * layout.degree
        self._lanes, self._degree = range(layout.lanes), layout.degree

    def follow(self, code: list[Instruction]) -> None:
        p, radix = self._curve.p, self._curve.radix(32)
        wide = shared = zeros = [0 for _ in self._lanes]
        left: list[int] = []
        part, needs_store = 0, False  # a round fills PRODUCTS in order, and a store follows it
        for group in _sums(code):
            last = group[-1]
            require(Flag.STORE in last.flags or not needs_store, "a round is not stored")
            needs_store = False
            require(Flag.MULTIPLY in last.flags or not left, "a product has one operand")
            if Flag.SHARE in last.flags:
                shared = wide
            elif Flag.REDUCE in last.flags:
                require(last.target % self._degree == part, "a round fills the wrong slot")
                part = (part + 1) % self._degree
                needs_store = part == 0
                self._slots[last.target] = self._finished(max(wide) // radix + p, last)
                require(self._slots[last.target] < radix, "a reduced value overflows")
                wide, shared = shared, zeros
            elif Flag.STORE in last.flags:
                require(part == 0 and wide == zeros, "a round is left unfinished")
                require(max(self._sum(group)) < 2 * p, "a stored value may not be below p")
            else:
                operand = self._sum(group)
                require(max(operand) < radix, "an operand overflows")
                if left:
                    wide = [w + a * b for w, a, b in zip(wide, left, operand, strict=True)]
                    require(max(wide) < radix * radix << 32, "a wide sum overflows")
                left = [] if left else operand
        require(not (left or part or needs_store) and wide == zeros, "a round is left unfinished")

    def _sum(self, group: list[Instruction]) -> list[int]:
        bounds = []
        for lane in self._lanes:
            start = self._starts[group[0].routes[lane].start]
            terms = [i.routes[lane].coefficient * self._slots[i.source] for i in group]
            require(start + sum(min(term, 0) for term in terms) >= 0, "a sum may be negative")
            bounds.append(self._finished(start + sum(max(term, 0) for term in terms), group[-1]))
        return bounds

    def _finished(self, bound: int, last: Instruction) -> int:
        require(bound.bit_length() <= self._curve.bits + QUOTIENT_BITS, "a sum overflows")
        return min(bound, 2 * self._curve.p - 1) if Flag.DIVIDE in last.flags else bound


def check_pairing(
    curve: Curve, schedules: Schedules, loop: list[str], final_steps: list[Step], known: KnownAnswer
) -> None:
    """Runs both programs as the kernels do, and compares the result with the textbook's."""
    miller = _Simulation(curve, schedules)
    if schedules.layout == WARP:
        _run_warp_loop(miller, loop, known)
    else:
        for step, line in zip(loop, _lines(curve, loop, known), strict=True):
            miller.run(step)
            if line:
                miller.write(Register.OPERAND, 0, [c for x in line for c in (x.c0, x.c1)])
                miller.run("MULTIPLY_BY_LINE")

    final = _Simulation(curve, schedules)
    final.write(Register.ACCUMULATOR, 0, miller.accumulator())
    final.exponentiate(final_steps)
    require(
        final.accumulator() == known.value,
        f"the {schedules.layout.name} schedules do not compute the pairing",
    )


def _run_warp_loop(miller: _Simulation, loop: list[str], known: KnownAnswer) -> None:
    """On two pairs, (2P, Q) and (-P, Q), so that the routines of a later pair are run too."""
    twice = add(known.p, known.p) or known.p
    q = [c for x in known.q for c in (x.c0, x.c1)]
    pairs = [[p[0].c0, p[1].c0, *q] for p in (twice, negative(known.p))]
    for step in loop:
        for turn, routine in enumerate((step, later(step))):
            miller.write(Register.ACCUMULATOR, P_INDEX, pairs[turn])
            miller.run(routine)
            pairs[turn] = miller.accumulator(P_INDEX)
    miller.run("FINISH")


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
        over_radix = pow(curve.radix(32), -1, curve.p)
        self._starts = [start * over_radix % curve.p for start in schedules.starts]
        self._routines = {name: _sums(code) for name, code in schedules.routines.items()}
        noise = Random(0)
        self._slots = [
            [noise.randrange(curve.p) for _ in range(layout.lanes)] for _ in range(layout.slots)
        ]

    def write(self, register: Register, first: int, values: Sequence[int]) -> None:
        for index, value in enumerate(values, start=first):
            cell = self._layout.cell(register, index)
            self._slots[cell.slot][cell.lane] = value

    def accumulator(self, first: int = 0) -> list[int]:
        """Twelve of its elements."""
        cells = (self._layout.cell(Register.ACCUMULATOR, first + index) for index in range(12))
        return [self._slots[cell.slot][cell.lane] for cell in cells]

    def exponentiate(self, steps: list[Step]) -> None:
        saved: dict[int, list[int]] = {}
        for action, place in steps:
            if action == "INVERT_IN_FP":
                self._slots[0] = [x and pow(x, -1, self._p) for x in self._slots[0]]
            elif action == "SAVE":
                saved[place] = self.accumulator()
            elif action.startswith("TAKE_"):
                require(place in saved, "a step takes what was never saved")
                self.write(Register[action.removeprefix("TAKE_")], 0, saved[place])
            else:
                self.run(action)

    def run(self, routine: str) -> None:
        wide = shared = zeros = [0] * self._layout.lanes
        left: list[int] = []
        for group in self._routines[routine]:
            last = group[-1]
            if Flag.SHARE in last.flags:
                shared = wide
            elif Flag.REDUCE in last.flags:
                self._slots[last.target] = [x % self._p for x in wide]
                wide, shared = shared, zeros
            elif Flag.STORE in last.flags:
                for lane, value in enumerate(self._sum(group)):
                    if group[0].routes[lane].keeps:
                        self._slots[group[0].target][lane] = value % self._p
            elif left:
                wide = [w + a * b for w, a, b in zip(wide, left, self._sum(group), strict=True)]
                left = []
            else:
                left = self._sum(group)

    def _sum(self, group: list[Instruction]) -> list[int]:
        total = [self._starts[route.start] for route in group[0].routes]
        for instruction in group:
            row = self._slots[instruction.source]
            total = [
                x + route.coefficient * row[route.origin]
                for x, route in zip(total, instruction.routes, strict=True)
            ]
        return total
