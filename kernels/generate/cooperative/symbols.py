"""Symbolic values of Fp2, in which the formulas are written.

Sums and small multiples cost nothing here: they stay linear forms, which the machine works out as
it fetches an operand. A product is Wide, and owes a reduction, as in Aranha et al.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..algebra import Fp2
from ..curve import Curve
from .machine import Cell, Layout, Register


@dataclass(frozen=True)
class Constant:
    value: int


@dataclass(frozen=True, eq=False)
class Job:
    """One lane's work: a sum of products for each part, to each of which `shared` is added."""

    parts: list[list[Product]]
    shared: list[Product]

    def operands(self) -> list[Form]:
        return [form for part in (self.shared, *self.parts) for pair in part for form in pair]


@dataclass(frozen=True)
class Result:
    job: Job
    part: int


Atom = Cell | Constant | Result
#: An Fp, as a sum of atoms with small integer coefficients.
Form = dict[Atom, int]
Product = tuple[Form, Form]


def combine(*terms: tuple[int, Form]) -> Form:
    """The sum of the forms, each times its integer."""
    total: Form = {}
    for factor, form in terms:
        for atom, coefficient in form.items():
            total[atom] = total.get(atom, 0) + factor * coefficient
    return {atom: coefficient for atom, coefficient in total.items() if coefficient}


@dataclass(frozen=True)
class Field:
    """Makes the values that a formula starts from."""

    curve: Curve
    layout: Layout

    def constant(self, value: Fp2) -> Value:
        c0, c1 = (combine((int(c != 0), {Constant(c): 1})) for c in (value.c0, value.c1))
        return Value(self, c0, c1)

    def read_fp(self, register: Register, index: int) -> Value:
        return Value(self, {self.layout.cell(register, index): 1}, {})

    def read(self, register: Register, index: int) -> Value:
        """The Fp2 that starts at a register's `index`-th Fp."""
        return Value(self, self.read_fp(register, index).c0, self.read_fp(register, index + 1).c0)


@dataclass(frozen=True)
class Value:
    """c0 + c1 i."""

    field: Field
    c0: Form
    c1: Form

    def __add__(self, other: Value) -> Value:
        c0, c1 = combine((1, self.c0), (1, other.c0)), combine((1, self.c1), (1, other.c1))
        return Value(self.field, c0, c1)

    def __rmul__(self, factor: int) -> Value:
        return Value(self.field, combine((factor, self.c0)), combine((factor, self.c1)))

    def __neg__(self) -> Value:
        return -1 * self

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __mul__(self, other: Value) -> Wide:
        """Small multiples belong on the left, so that the lanes' fetches line up."""
        return Wide([(self, other)])

    def conjugate(self) -> Value:
        return Value(self.field, self.c0, combine((-1, self.c1)))


def xi(a: Value) -> Value:
    """xi a."""
    curve = a.field.curve
    return curve.xi.c0 * a + Value(a.field, combine((curve.beta, a.c1)), a.c0)


@dataclass(frozen=True)
class Wide:
    """A sum of products in Fp2."""

    terms: list[tuple[Value, Value]]

    def __add__(self, other: Wide) -> Wide:
        return Wide(self.terms + other.terms)

    def __sub__(self, other: Wide) -> Wide:
        return self + Wide([(-a, b) for a, b in other.terms])


def reduced(*wides: Wide) -> Value:
    """The sum of the wide values, with one reduction for each of its halves."""
    terms = [term for wide in wides for term in wide.terms]
    field = terms[0][0].field
    beta = field.curve.beta
    if field.layout.degree == 1:  # the halves go to different lanes, which can share nothing
        real = [p for a, b in terms for p in ((a.c0, b.c0), (combine((beta, a.c1)), b.c1))]
        imaginary = [p for a, b in terms for p in ((a.c0, b.c1), (a.c1, b.c0))]
        c0, c1 = (Result(Job([_nonzero(half)], []), 0) for half in (real, imaginary))
    else:  # three products in place of four: both halves start from (a0 + a1) b0
        shared = [(combine((1, a.c0), (1, a.c1)), b.c0) for a, b in terms]
        real = [(a.c1, combine((beta, b.c1), (-1, b.c0))) for a, b in terms]
        imaginary = [(a.c0, combine((1, b.c1), (-1, b.c0))) for a, b in terms]
        job = Job([_nonzero(real), _nonzero(imaginary)], _nonzero(shared))
        c0, c1 = Result(job, 0), Result(job, 1)
    return Value(field, {c0: 1}, {c1: 1})


def squared(a: Value) -> Value:
    """a^2 by three products, for a layout that gives each half a lane of its own."""
    real = Job([[(a.c0, a.c0), (combine((a.field.curve.beta, a.c1)), a.c1)]], [])
    return Value(a.field, {Result(real, 0): 1}, {Result(Job([[(a.c0, a.c1)]], []), 0): 2})


def _nonzero(products: Iterable[Product]) -> list[Product]:
    return [(a, b) for a, b in products if a and b]
