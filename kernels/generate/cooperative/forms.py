"""Formulas as the machine sees them.

Sums and small multiples stay linear forms, which the machine works out as it fetches an operand.
The rest is sums of products, each of which owes one reduction.
"""

from __future__ import annotations

from dataclasses import dataclass

from ..curve import Curve, require
from ..formulas.values import Operation, Value
from .machine import Cell, Layout, Register


@dataclass(frozen=True)
class Constant:
    value: int


@dataclass(frozen=True, eq=False)
class Job:
    """A sum of products in Fp2."""

    terms: list[tuple[Halves, Halves]]

    def operands(self) -> list[Form]:
        return [form for term in self.terms for factor in term for form in factor]


@dataclass(frozen=True)
class Result:
    job: Job
    half: int


Atom = Cell | Constant | Result
#: An Fp, as a sum of atoms with small integer coefficients.
Form = dict[Atom, int]
#: c0 and c1.
Halves = tuple[Form, Form]


def combine(*terms: tuple[int, Form]) -> Form:
    """The sum of the forms, each times its integer."""
    total: Form = {}
    for factor, form in terms:
        for atom, coefficient in form.items():
            total[atom] = total.get(atom, 0) + factor * coefficient
    return {atom: coefficient for atom, coefficient in total.items() if coefficient}


class Forms:
    """Finds the forms of values, whose inputs' homes are a register and an index into it."""

    def __init__(self, curve: Curve, layout: Layout) -> None:
        self._curve, self._layout = curve, layout
        self._known: dict[Value, Halves] = {}

    def of(self, value: Value) -> Halves:
        if value not in self._known:
            self._known[value] = self._find(value)
        return self._known[value]

    def _find(self, value: Value) -> Halves:
        match value.operation, value.home:
            case Operation.INPUT, (Register() as register, int(index)):
                c0, c1 = (self._layout.cell(register, index + half) for half in (0, 1))
                return {c0: 1}, {c1: 1} if value.degree == 2 else {}
            case Operation.CONSTANT | Operation.ZERO, _:
                real, imaginary = (combine((c != 0, {Constant(c): 1})) for c in value.constant)
                return real, imaginary
            case Operation.REDUCED, _:
                job = Job(self._terms(value.operands[0]))
                return {Result(job, 0): 1}, {Result(job, 1): 1}
        images = [self._image(value, k, self.of(a)) for k, a in enumerate(value.operands)]
        return combine(*((1, c0) for c0, _ in images)), combine(*((1, c1) for _, c1 in images))

    def _terms(self, value: Value) -> list[tuple[Halves, Halves]]:
        """Whatever multiplies a product goes into its left factor."""
        if value.operation == Operation.PRODUCT:
            return [(self.of(value.operands[0]), self.of(value.operands[1]))]
        require(
            value.operation != Operation.CONJUGATE, "a product is conjugated before it is reduced"
        )
        require(bool(value.operands), "what is reduced is no sum of products")
        return [
            (self._image(value, k, left), right)
            for k, operand in enumerate(value.operands)
            for left, right in self._terms(operand)
        ]

    def _image(self, value: Value, position: int, a: Halves) -> Halves:
        """What a linear operation makes of its operand at that position."""
        real, beta = self._curve.xi.c0, self._curve.beta
        sign = -1 if position else 1
        matrices = {
            Operation.ADD: (1, 0, 0, 1),
            Operation.SUBTRACT: (sign, 0, 0, sign),
            Operation.MULTIPLE: (value.number, 0, 0, value.number),
            Operation.XI: (real, beta, 1, real),
            Operation.CONJUGATE: (1, 0, 0, -1),
        }
        require(value.operation in matrices, f"the lanes have no way to do {value.operation.name}")
        k00, k01, k10, k11 = matrices[value.operation]
        return combine((k00, a[0]), (k01, a[1])), combine((k10, a[0]), (k11, a[1]))
