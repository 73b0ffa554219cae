"""Turns a routine's formulas into instructions.

A round leaves its sums in the register PRODUCTS. Between rounds, all that is still needed is
gathered in the register OPERAND; after the last, the results are combined into the accumulator.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from ..curve import Curve, require
from .forms import Atom, Constant, Form, Forms, Job, Result, combine
from .machine import Cell, Flag, Instruction, Layout, Register, Route, Schedules
from .rounds import Product, results, rounds, spread
from .routines import Assignment, routines


def schedule(curve: Curve, layout: Layout) -> Schedules:
    starts = [0]
    code = {
        name: _Routine(curve, layout, starts).compile(assignment)
        for name, assignment in routines(curve, layout).items()
    }
    return Schedules(layout, code, starts)


def _filled(routes: list[Route], rows: int) -> list[Route]:
    """A lane's routes for so many instructions, such that few have to scale or to negate. Where it
    would be idle, it fetches a doubled term twice. Large coefficients come first, then negative."""
    doubled = [route for route in routes if abs(route.coefficient) == 2][: rows - len(routes)]
    halves = [replace(route, coefficient=route.coefficient // 2) for route in doubled]
    terms = [route for route in routes if route not in doubled] + 2 * halves
    terms.sort(key=lambda route: (-abs(route.coefficient), route.coefficient))
    return terms + [Route()] * (rows - len(terms))


class _Routine:
    def __init__(self, curve: Curve, layout: Layout, starts: list[int]) -> None:
        self._curve, self._layout, self._starts = curve, layout, starts
        self._p, self._radix = curve.p, curve.radix(32)
        self._code: list[Instruction] = []
        self._homes: dict[Atom, Form] = {}
        self._largest = [curve.p - 1] * layout.slots  # that any lane may have in each slot

    def compile(self, assignment: Assignment) -> list[Instruction]:
        forms = Forms(self._curve, self._layout)
        outputs = {
            self._layout.cell(Register.ACCUMULATOR, index + half): form
            for index, value in assignment.items()
            for half, form in enumerate(forms.of(value))
        }
        plan = rounds(outputs.values())
        for number, jobs in enumerate(plan, start=1):
            self._round(jobs)
            if later := [f for jobs in plan[number:] for job in jobs for f in job.operands()]:
                self._gather(results([*later, *outputs.values()]))
        self._assign({cell: form for cell, form in outputs.items() if form != {cell: 1}})
        return self._code

    def _round(self, jobs: list[Job]) -> None:
        shares = spread(jobs, self._layout, self._curve.beta)
        idle = (Route(),) * self._layout.lanes
        self._homes |= {Result(job, half): {} for job in jobs for half in (0, 1)}
        shared = self._products([share.shared for share in shares])
        if shared:
            self._code.append(Instruction(Flag.SHARE, idle))
        for part in range(self._layout.degree):
            wide = shared + self._products([share.sums[part] for share in shares])
            slot = self._layout.cell(Register.PRODUCTS, part).slot
            divide, self._largest[slot] = self._fit(wide // self._radix + self._p, self._radix)
            self._code.append(Instruction(Flag.REDUCE | divide, idle, target=slot))
            for lane, share in enumerate(shares):
                for half in share.halves[part]:
                    self._homes[Result(share.job, half)][Cell(slot, lane)] = 1

    def _products(self, sums: list[list[Product]]) -> int:
        """Adds each lane's products to its wide sum. Returns a bound on what that adds."""
        nothing: Product = ({}, {})
        bound = 0
        for term in zip_longest(*sums, fillvalue=nothing):
            left, right = ([product[side] for product in term] for side in (0, 1))
            bound += self._sum(left, Flag.MULTIPLY) * self._sum(right, Flag.MULTIPLY)
        return bound

    def _gather(self, needed: list[Result]) -> None:
        ready = [result for result in needed if result in self._homes]
        cells = {result: self._layout.cell(Register.OPERAND, i) for i, result in enumerate(ready)}
        self._assign({cell: {result: 1} for result, cell in cells.items()})
        self._homes = {result: {cell: 1} for result, cell in cells.items()}

    def _assign(self, forms: dict[Cell, Form]) -> None:
        lanes = range(self._layout.lanes)
        require(all(cell.lane in lanes for cell in forms), "a register has too many values")
        for slot in sorted({cell.slot for cell in forms}):
            place = len(self._code)
            self._sum([forms.get(Cell(slot, lane), {}) for lane in lanes], Flag.STORE)
            first = self._code[place]
            routes = (replace(r, keeps=Cell(slot, k) in forms) for k, r in enumerate(first.routes))
            self._code[place] = replace(first, routes=tuple(routes), target=slot)

    def _sum(self, forms: Sequence[Form], use: Flag) -> int:
        """Gives each lane its form as its sum, and returns a bound on the sums. One instruction
        reads one slot, so each slot takes as many as the lane that wants most from it."""
        located = [
            combine(*((c, self._homes.get(atom, {atom: 1})) for atom, c in form.items()))
            for form in [*forms, *[{}] * (self._layout.lanes - len(forms))]
        ]
        wanted = [self._routes(form) for form in located]
        code = []
        for slot in sorted({slot for routes in wanted for slot in routes}) or [0]:
            rows = max(1, *(len(routes.get(slot, [])) for routes in wanted))
            for row in zip(*(_filled(w.get(slot, []), rows) for w in wanted), strict=True):
                flags = use | Flag.NEGATE * any(route.coefficient < 0 for route in row)
                flags |= Flag.SCALE * any(abs(route.coefficient) > 1 for route in row)
                code.append(Instruction(Flag(flags), row, source=slot))

        starts = [self._start(form) for form in located]
        self._starts += [start for start in dict.fromkeys(starts) if start not in self._starts]
        first = zip(code[0].routes, map(self._starts.index, starts), strict=True)
        code[0] = replace(code[0], routes=tuple(replace(r, start=place) for r, place in first))

        largest = max(s + self._most(form, +1) for s, form in zip(starts, located, strict=True))
        divide, bound = self._fit(largest, 2 * self._p if use == Flag.STORE else self._radix)
        code[-1] = replace(code[-1], flags=code[-1].flags | Flag.LAST | divide)
        self._code += code
        return bound

    def _fit(self, bound: int, limit: int) -> tuple[Flag, int]:
        """What keeps a value below a limit, and its bound after that."""
        return (Flag.NONE, bound) if bound < limit else (Flag.DIVIDE, 2 * self._p - 1)

    def _most(self, form: Form, sign: int) -> int:
        """The most that the fetched terms of one sign can come to."""
        cells = [(atom, c) for atom, c in form.items() if isinstance(atom, Cell)]
        return sum(max(sign * c, 0) * self._largest[cell.slot] for cell, c in cells)

    def _start(self, form: Form) -> int:
        constant = sum(c * atom.value for atom, c in form.items() if isinstance(atom, Constant))
        return constant * self._radix % self._p + -(-self._most(form, -1) // self._p) * self._p

    def _routes(self, form: Form) -> dict[int, list[Route]]:
        """By slot."""
        routes: dict[int, list[Route]] = {}
        for atom, coefficient in form.items():
            require(not isinstance(atom, Result), "a product is used before its round")
            if isinstance(atom, Cell):
                routes.setdefault(atom.slot, []).append(Route(atom.lane, coefficient))
        return routes
