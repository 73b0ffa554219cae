"""Turns a routine's formulas into instructions.

Products are done in rounds, each as late as it can be. A round leaves its sums in the register
PRODUCTS. Between rounds, all that is still needed is gathered in the register OPERAND; after the
last, the results are combined into the accumulator.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, zip_longest

from ..curve import Curve, require
from .formulas import Assignment, routines
from .machine import Cell, Flag, Instruction, Layout, Register, Route, Schedules
from .symbols import Atom, Constant, Field, Form, Job, Product, Result, combine

#: Stands for the table of constants among the slots.
_CONSTANTS = -1


def schedule(curve: Curve, layout: Layout) -> Schedules:
    constants: list[int] = []
    code = {
        name: _Routine(curve, layout, constants).compile(assignment)
        for name, assignment in routines(Field(curve, layout)).items()
    }
    return Schedules(layout, code, constants)


def _results(forms: Iterable[Form]) -> list[Result]:
    return list({atom: None for form in forms for atom in form if isinstance(atom, Result)})


def _rounds(outputs: Iterable[Form]) -> list[list[Job]]:
    """The jobs, each in the round just before the first that needs it."""
    distance: dict[Job, int] = {}
    forms, rounds = list(outputs), 0
    while jobs := [result.job for result in _results(forms)]:
        distance |= dict.fromkeys(jobs, rounds)
        forms = [form for job in dict.fromkeys(jobs) for form in job.operands()]
        rounds += 1
    return [[job for job in distance if distance[job] == k] for k in reversed(range(rounds))]


def _pieces(job: Job, most_products: int) -> list[Job]:
    """Jobs for several lanes that add up to this one. A job with two parts stays whole."""
    if len(job.parts) > 1:
        return [job]
    pieces = -(-len(job.parts[0]) // most_products)
    return [Job([job.parts[0][k::pieces]], []) for k in range(pieces)]


class _Routine:
    def __init__(self, curve: Curve, layout: Layout, constants: list[int]) -> None:
        self._p = curve.p
        self._radix = 1 << (32 * curve.limbs(32))
        self._layout = layout
        self._constants = constants
        self._code: list[Instruction] = []
        self._homes: dict[Atom, Form] = {}

    def compile(self, outputs: Assignment) -> list[Instruction]:
        rounds = _rounds(outputs.values())
        for number, jobs in enumerate(rounds, start=1):
            self._round(jobs)
            if later := [f for jobs in rounds[number:] for job in jobs for f in job.operands()]:
                self._gather(_results([*later, *outputs.values()]))
        self._assign({cell: form for cell, form in outputs.items() if form != {cell: 1}})
        return self._code

    def _round(self, jobs: list[Job]) -> None:
        """Spreads the jobs over all the lanes, so that the busiest has the fewest products."""
        lanes = self._layout.lanes
        require(len(jobs) <= lanes, "a round has more sums than the layout has lanes")
        most = next(n for n in count(1) if sum(len(_pieces(job, n)) for job in jobs) <= lanes)
        pieces = [(job, piece) for job in jobs for piece in _pieces(job, most)]

        shared = self._products([piece.shared for _, piece in pieces])
        if shared:
            self._code.append(Instruction(Flag.SHARE, (Route(),) * lanes))
        for part in range(self._layout.degree):
            wide = shared + self._products([piece.parts[part] for _, piece in pieces])
            slot = self._layout.cell(Register.PRODUCTS, part).slot
            self._code.append(Instruction(Flag.REDUCE, (Route(),) * lanes))
            self._store(slot, range(lanes), wide // self._radix + self._p)
            for job in jobs:
                owned = [lane for lane, (owner, _) in enumerate(pieces) if owner is job]
                self._homes[Result(job, part)] = {Cell(slot, lane): 1 for lane in owned}

    def _products(self, sums: list[list[Product]]) -> int:
        """Adds each lane's products to its wide sum. Returns a bound on what that adds."""
        nothing: Product = ({}, {})
        bound = 0
        for term in zip_longest(*sums, fillvalue=nothing):
            left = self._operand([a for a, _ in term], Flag.HOLD)
            bound += left * self._operand([b for _, b in term], Flag.MULTIPLY)
        return bound

    def _operand(self, forms: list[Form], use: Flag) -> int:
        bound = self._fetch(forms)
        if bound < self._radix:
            self._finish(use)
            return bound
        self._finish(Flag.DIVIDE | use)
        return 2 * self._p

    def _gather(self, needed: list[Result]) -> None:
        ready = [result for result in needed if result in self._homes]
        cells = {result: self._layout.cell(Register.OPERAND, i) for i, result in enumerate(ready)}
        self._assign({cell: {result: 1} for result, cell in cells.items()})
        self._homes = {result: {cell: 1} for result, cell in cells.items()}

    def _assign(self, forms: Assignment) -> None:
        lanes = range(self._layout.lanes)
        require(all(cell.lane in lanes for cell in forms), "a register has too many values")
        for slot in sorted({cell.slot for cell in forms}):
            bound = self._fetch([forms.get(Cell(slot, lane), {}) for lane in lanes])
            self._store(slot, [cell.lane for cell in forms if cell.slot == slot], bound)

    def _fetch(self, forms: Sequence[Form]) -> int:
        """Gives each lane its form as its sum, and returns a bound on the sums. One instruction
        reads one slot, so each slot takes as many as the lane that wants most from it."""
        wanted = [self._routes(form) for form in forms]
        wanted += [{}] * (self._layout.lanes - len(forms))
        for slot in sorted({slot for routes in wanted for slot in routes}) or [0]:
            for row in zip_longest(*(w.get(slot, [Route()]) for w in wanted), fillvalue=Route()):
                flags = Flag.CONSTANT if slot == _CONSTANTS else Flag.NONE
                if any(abs(route.coefficient) > 1 for route in row):
                    flags |= Flag.SCALE
                self._code.append(Instruction(flags, row, source=max(slot, 0)))
        terms = [[route.coefficient for row in w.values() for route in row] for w in wanted]
        return max(sum(abs(c) * self._p - max(c, 0) for c in lane) for lane in terms)

    def _routes(self, form: Form) -> dict[int, list[Route]]:
        """By slot, with large coefficients first, so that few instructions have to scale."""
        located = combine(*((c, self._homes.get(atom, {atom: 1})) for atom, c in form.items()))
        routes: dict[int, list[Route]] = {}
        for atom, coefficient in sorted(located.items(), key=lambda term: -abs(term[1])):
            if isinstance(atom, Constant):
                if atom.value not in self._constants:
                    self._constants.append(atom.value)
                atom = Cell(_CONSTANTS, self._constants.index(atom.value))
            if not isinstance(atom, Cell):
                raise ValueError("a product is used before its round")
            routes.setdefault(atom.slot, []).append(Route(atom.lane, coefficient))
        return routes

    def _store(self, slot: int, lanes: Sequence[int], bound: int) -> None:
        self._finish(Flag.STORE if bound < 2 * self._p else Flag.DIVIDE | Flag.STORE)
        last = self._code[-1]
        routes = tuple(replace(route, keeps=k in lanes) for k, route in enumerate(last.routes))
        self._code[-1] = replace(last, routes=routes, target=slot)

    def _finish(self, flags: Flag) -> None:
        """Has the last instruction do more."""
        self._code[-1] = replace(self._code[-1], flags=self._code[-1].flags | flags)
