"""Symbolic values of Fp and Fp2. A formula builds a graph of them, and a compiler walks it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count

from ..algebra import Fp2
from ..curve import Curve


class Operation(Enum):
    ZERO = auto()
    INPUT = auto()
    CONSTANT = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLE = auto()  # by a small integer
    XI = auto()
    CONJUGATE = auto()
    PRODUCT = auto()
    REDUCED = auto()

    # Only the slot machine has these.
    SQUARINGS = auto()
    INVERSE = auto()
    PARITY = auto()
    SELECT = auto()
    PART = auto()
    JOIN = auto()


@dataclass(frozen=True, eq=False)
class Value:
    """Terms that are ZERO drop out, so a dense formula also serves a sparse operand."""

    operation: Operation
    degree: int  # of its field over Fp
    operands: tuple[Value, ...] = ()
    number: int = 0  # a multiple's factor, a count of squarings, or which part
    constant: tuple[int, int] = (0, 0)
    home: Hashable = None  # where a machine keeps an input
    serial: int = field(default_factory=count().__next__)  # tells which was written first

    def __add__(self, other: Value) -> Value:
        if ZERO in (self, other):
            return other if self is ZERO else self
        return _of(Operation.ADD, self, other)

    def __sub__(self, other: Value) -> Value:
        if ZERO in (self, other):
            return -other if self is ZERO else self
        return _of(Operation.SUBTRACT, self, other)

    def __rmul__(self, factor: int) -> Value:
        if factor == 1 or self is ZERO:
            return self
        return _of(Operation.MULTIPLE, self, number=factor)

    def __neg__(self) -> Value:
        return -1 * self

    def __mul__(self, other: Value) -> Value:
        return ZERO if ZERO in (self, other) else _of(Operation.PRODUCT, self, other)

    def conjugate(self) -> Value:
        return _of(Operation.CONJUGATE, self) if self.degree == 2 else self


ZERO = Value(Operation.ZERO, 1)


def _of(operation: Operation, *operands: Value, number: int = 0) -> Value:
    return Value(operation, max(a.degree for a in operands), operands, number)


def given(home: Hashable, degree: int) -> Value:
    return Value(Operation.INPUT, degree, home=home)


def constant(a: Fp2, degree: int = 0) -> Value:
    """By default, in the smallest field that has it."""
    return Value(Operation.CONSTANT, degree or 1 + (a.c1 != 0), constant=(a.c0, a.c1))


def total(terms: Iterable[Value]) -> Value:
    return sum(terms, ZERO)


def xi(a: Value) -> Value:
    """xi a, for a in Fp2."""
    return ZERO if a is ZERO else _of(Operation.XI, a)


def reduced(a: Value) -> Value:
    """Closes a sum of products. A machine that adds products before it reduces them, as in Aranha
    et al., reduces here."""
    return ZERO if a is ZERO else _of(Operation.REDUCED, a)


def squarings(a: Value, times: int) -> Value:
    """a^(2^times), in Fp."""
    return _of(Operation.SQUARINGS, a, number=times) if times else a


def select(condition: Value, if_zero: Value, otherwise: Value) -> Value:
    return Value(Operation.SELECT, if_zero.degree, (condition, if_zero, otherwise))


def parts(a: Value) -> tuple[Value, Value]:
    """c0 and c1, for a = c0 + c1 i."""
    return Value(Operation.PART, 1, (a,), 0), Value(Operation.PART, 1, (a,), 1)


def join(c0: Value, c1: Value) -> Value:
    return Value(Operation.JOIN, 2, (c0, c1))


def norm(a: Value) -> Value:
    return parts(a * a.conjugate())[0]


def inverse(a: Value) -> Value:
    """1 / a, and zero for zero."""
    return _of(Operation.INVERSE, a) if a.degree == 1 else a.conjugate() * inverse(norm(a))


def sign(a: Value) -> Value:
    """RFC 9380's sgn0 (section 4.1): zero or one."""
    if a.degree == 1:
        return _of(Operation.PARITY, a)
    c0, c1 = parts(a)
    return sign(select(c0, c1, c0))


def in_order(results: Iterable[Value]) -> list[Value]:
    """All that the results need, each once, and after its operands."""
    done: dict[Value, None] = {}

    def visit(value: Value) -> None:
        if value not in done:
            for operand in value.operands:
                visit(operand)
            done[value] = None

    for result in results:
        visit(result)
    return list(done)


def evaluate(curve: Curve, results: list[Value], read: Callable[[Value], Fp2]) -> list[Fp2]:
    """What the results stand for, where `read` gives the inputs."""
    found: dict[Value, Fp2] = {}
    for value in in_order(results):
        operands = [found[operand] for operand in value.operands]
        is_input = value.operation == Operation.INPUT
        found[value] = read(value) if is_input else _apply(curve, value, operands)
    return [found[result] for result in results]


def _apply(curve: Curve, value: Value, operands: list[Fp2]) -> Fp2:
    of, zero = curve.one.of, curve.one * 0
    a, b, c = [*operands, zero, zero, zero][:3]
    meanings: dict[Operation, Callable[[], Fp2]] = {
        Operation.ZERO: lambda: zero,
        Operation.CONSTANT: lambda: of(*value.constant),
        Operation.ADD: lambda: a + b,
        Operation.SUBTRACT: lambda: a - b,
        Operation.MULTIPLE: lambda: a * value.number,
        Operation.XI: lambda: a * curve.xi,
        Operation.CONJUGATE: a.conjugate,
        Operation.PRODUCT: lambda: a * b,
        Operation.REDUCED: lambda: a,
        Operation.SQUARINGS: lambda: of(pow(a.c0, 2**value.number, curve.p)),
        Operation.INVERSE: lambda: of(pow(a.c0, curve.p - 2, curve.p)),
        Operation.PARITY: lambda: of(a.c0 % 2),
        Operation.SELECT: lambda: b if a == zero else c,
        Operation.PART: lambda: of((a.c0, a.c1)[value.number]),
        Operation.JOIN: lambda: of(a.c0, b.c0),
    }
    return meanings[value.operation]()
