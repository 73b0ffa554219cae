"""Turns a routine's formulas into instructions, on as many temporaries as it likes.

A value that is used once stays in the registers where it can. Any other is stored, in the order in
which the formula made them. So that order decides how many are alive at once.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from ..curve import Curve, require
from ..formulas.values import Operation, Value, constant, in_order
from .machine import Assignment, Home, Opcode

_UNARY = {
    Operation.XI: Opcode.XI,
    Operation.CONJUGATE: Opcode.CONJUGATE,
    Operation.SQUARINGS: Opcode.SQUARE,
    Operation.INVERSE: Opcode.INVERT,
}


@dataclass(frozen=True, eq=False)
class Temporary:
    """Slots that are stored to once. If `bound_for` is set, that variable must get their value."""

    degree: int
    bound_for: Home | None = None


@dataclass(frozen=True)
class Draft:
    """An instruction whose slot, if it names one, is `operand` places into `owner`."""

    opcode: Opcode
    degree: int
    operand: int = 0
    owner: Temporary | Home | None = None


def draft(curve: Curve, constants: list[int], assignment: Assignment) -> list[Draft]:
    """Appends to `constants` what the routine needs of them, in Montgomery form."""
    return _Compiler(curve, constants, assignment).code


def _simplified(curve: Curve, results: list[Value]) -> list[Value]:
    """Without what the machine has no instruction for."""
    new: dict[Value, Value] = {}
    for value in in_order(results):
        operands = tuple(new[operand] for operand in value.operands)
        if value.operation == Operation.REDUCED:
            new[value] = operands[0]
        elif value.operation == Operation.MULTIPLE and _doubles_and_triples(value.number) is None:
            new[value] = operands[0] * constant(curve.one * value.number)
        else:
            new[value] = replace(value, operands=operands)
    return [new[result] for result in results]


def _doubles_and_triples(factor: int) -> list[Opcode] | None:
    if factor < 0:
        steps = _doubles_and_triples(-factor)
        return None if steps is None else [*steps, Opcode.NEGATE]
    for prime, opcode in ((2, Opcode.DOUBLE), (3, Opcode.TRIPLE)):
        if factor % prime == 0:
            steps = _doubles_and_triples(factor // prime)
            return None if steps is None else [*steps, opcode]
    return [] if factor == 1 else None


class _Compiler:
    def __init__(self, curve: Curve, constants: list[int], assignment: Assignment) -> None:
        self._curve = curve
        self._constants = constants
        self._stored: dict[Value, Temporary] = {}
        self._in_x: Value | None = None
        self.code: list[Draft] = []

        changed = {home: value for home, value in assignment.items() if value.home != home}
        results = _simplified(curve, list(changed.values()))
        values = in_order(results)
        self._uses = Counter([*results, *(a for value in values for a in set(value.operands))])
        for value in sorted(values, key=lambda value: value.serial):
            homes = [home for home, result in zip(changed, results, strict=True) if result is value]
            for home in homes:
                self._assign(home, value)
            if self._needs_slot(value):
                self._store(value)

    def _assign(self, home: Home, value: Value) -> None:
        require(value.degree == home.degree, "a variable gets a value of another field")
        if self._is_stored(value) or value.operation == Operation.PART:
            self._load(value)
            self._emit(Opcode.STORE, home.degree, owner=Temporary(home.degree, home))
        else:
            self._store(value, home)

    def _emit(
        self, opcode: Opcode, degree: int, operand: int = 0, owner: Temporary | Home | None = None
    ) -> None:
        self.code.append(Draft(opcode, degree, operand, owner))
        if opcode not in (Opcode.STORE, Opcode.TEST):
            self._in_x = None

    def _access(self, opcode: Opcode, value: Value) -> None:
        """An instruction on the slot of a value that has been stored."""
        is_part = value.operation == Operation.PART
        whole = value.operands[0] if is_part else value
        owner = whole.home if isinstance(whole.home, Home) else self._stored[whole]
        self._emit(opcode, value.degree, value.number if is_part else 0, owner)

    def _is_stored(self, value: Value) -> bool:
        if value.operation == Operation.PART:
            return self._is_stored(value.operands[0])
        return value.operation == Operation.INPUT or value in self._stored

    def _needs_slot(self, value: Value) -> bool:
        if value.operation in (Operation.INPUT, Operation.PART, Operation.JOIN):
            return True
        is_shared = self._uses[value] > 1 and value.operation != Operation.CONSTANT
        return is_shared or value in self._stored

    def _is_factor(self, value: Value) -> bool:
        """Whether it can be read straight into y: from one slot, or as the sum of two."""
        is_sum = value.operation in (Operation.ADD, Operation.SUBTRACT)
        return self._needs_slot(value) or (
            is_sum and all(self._needs_slot(a) and a.degree == value.degree for a in value.operands)
        )

    def _store(self, value: Value, bound_for: Home | None = None) -> None:
        if self._is_stored(value):
            return
        if value.operation == Operation.PART:
            self._store(value.operands[0])
            return
        temporary = Temporary(value.degree, bound_for)
        if value.operation == Operation.JOIN:
            for offset, part in enumerate(value.operands):
                self._load(part)
                self._emit(Opcode.STORE, 1, offset, temporary)
        else:
            self._compute(value)
            self._emit(Opcode.STORE, value.degree, owner=temporary)
            self._in_x = value
        self._stored[value] = temporary

    def _load(self, value: Value, unreduced: bool = False) -> None:
        """Puts a value in x. With `unreduced`, a sum that nothing else needs may pass p."""
        if not self._needs_slot(value):
            self._compute(value, unreduced)
            return
        self._store(value)
        if self._in_x is not value:
            self._access(Opcode.LOAD, value)
            self._in_x = value

    def _compute(self, value: Value, unreduced: bool = False) -> None:
        operands, degree = value.operands, value.degree
        match value.operation:
            case Operation.CONSTANT:
                self._constant([c * self._curve.radix(32) for c in value.constant[:degree]])
            case Operation.ADD | Operation.SUBTRACT:
                self._sum(value, unreduced)
            case Operation.PRODUCT:
                self._product(*operands)
            case Operation.SELECT:
                condition, if_zero, otherwise = operands
                self._store(if_zero)
                self._store(otherwise)
                self._load(condition)
                self._emit(Opcode.TEST, condition.degree)
                self._load(otherwise)
                self._access(Opcode.LOAD_IF_ZERO, if_zero)
            case Operation.PARITY:  # a product by the integer one leaves Montgomery form
                self._store(operands[0])
                self._constant([1])
                self._access(Opcode.LOAD_FACTOR, operands[0])
                self._emit(Opcode.MULTIPLY, 1)
                self._emit(Opcode.LOW_BIT, 1)
            case Operation.MULTIPLE:
                self._load(operands[0])
                for opcode in _doubles_and_triples(value.number) or []:
                    self._emit(opcode, degree)
            case _:
                self._load(operands[0])
                self._emit(_UNARY[value.operation], degree, value.number)

    def _constant(self, integers: list[int]) -> None:
        wanted, table = [n % self._curve.p for n in integers], self._constants
        size = len(wanted)
        place = next((k for k in range(len(table)) if table[k : k + size] == wanted), len(table))
        table[place : place + size] = wanted
        self._emit(Opcode.CONSTANT, size, place)

    def _sum(self, value: Value, unreduced: bool) -> None:
        """One operand goes through x, and the other comes from its slot. An Fp beside an Fp2 must
        be the second, as it leaves half of x alone."""
        a, b = value.operands
        if a.degree != b.degree:
            swaps = a.degree < b.degree
        elif self._is_stored(a) and self._is_stored(b):
            swaps = self._in_x is b and value.operation == Operation.ADD
        else:
            swaps = self._is_stored(a) or (self._needs_slot(a) and not self._needs_slot(b))
        if swaps:
            a, b = b, a
        self._store(b)
        self._load(a)
        if value.operation == Operation.ADD:
            self._access(Opcode.ADD_UNREDUCED if unreduced else Opcode.ADD, b)
        else:
            self._access(Opcode.SUBTRACT, b)
            if swaps:
                self._emit(Opcode.NEGATE, value.degree)

    def _product(self, a: Value, b: Value) -> None:
        """a goes to x, and b to y."""
        if a is b and (a.degree == 1 or self._curve.beta == -1):
            self._load(a)
            self._emit(Opcode.SQUARE, a.degree, 1)
            return
        if a.degree != b.degree:
            swaps = a.degree < b.degree
        elif self._is_factor(a) and self._is_factor(b):
            swaps = self._in_x is b
        else:
            swaps = self._is_factor(a) or b.operation == Operation.CONSTANT
        if swaps:
            a, b = b, a

        terms = b.operands if self._is_factor(b) and not self._needs_slot(b) else (b,)
        for term in terms:
            self._store(term)
        is_unreduced = len(terms) == 2 and b.operation == Operation.ADD
        has_room = 4 * b.degree * self._curve.p <= self._curve.radix(32)
        self._load(a, unreduced=has_room or not is_unreduced)
        self._access(Opcode.LOAD_FACTOR, terms[0])
        if len(terms) == 2:
            opcode = Opcode.ADD_TO_FACTOR if is_unreduced else Opcode.SUBTRACT_FROM_FACTOR
            self._access(opcode, terms[1])
        self._emit(Opcode.MULTIPLY if a.degree == b.degree else Opcode.SCALE, a.degree)
