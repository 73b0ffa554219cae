"""Estibals's coprocessor over F_{3^97}, as a model that counts cycles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .. import _reference


@dataclass(frozen=True)
class CoprocessorProgram:
    """The sizes of the microcode and of the macro-program that calls it."""

    __module__ = "pairwarp.reference"

    routines: dict[str, int]
    """The cycles of each operation of F_q, which are also its micro-instructions."""
    micro_instructions: int
    macro_operations: int
    bits: int
    """Of both levels together."""


@dataclass(frozen=True)
class CoprocessorRun:
    """The Tate pairing that the model computed, and what that took."""

    __module__ = "pairwarp.reference"

    value: list[Any]
    cycles: int
    phases: dict[str, int]
    """The cycles of "set_up", "miller_loop" and "final_exponentiation"."""
    multiplier_cycles: int
    adder_cycles: int
    port_accesses: int
    """Reads and writes of the register file, of which a cycle has room for two."""


class Coprocessor:
    """The machine with its program for the Tate pairing, from `Curve.coprocessor`."""

    __module__ = "pairwarp.reference"

    def __init__(self, native: _reference.Coprocessor) -> None:
        self._native = native

    def __repr__(self) -> str:
        return f"<coprocessor with digits={self.digits}>"

    @property
    def digits(self) -> int:
        """The digits of a factor that the multiplier takes in a cycle: the paper's D."""
        return self._native.digits()

    @property
    def program(self) -> CoprocessorProgram:
        return CoprocessorProgram(**self._native.program())

    def run(self, P: Sequence[Any] | None, Q: Sequence[Any] | None) -> CoprocessorRun:
        """Runs the program, one cycle at a time.

        A point off the curve or outside its group is a ValueError. If a point is at infinity the
        machine does not start: the value is one, with no cycles and no phases.
        """
        return CoprocessorRun(**self._native.run(P, Q))
