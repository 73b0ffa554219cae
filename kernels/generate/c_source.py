"""Writes C: a header's constants in a curve's limbs, and inline functions."""

from __future__ import annotations

from collections.abc import Sequence

from .algebra import Fp2
from .curve import Curve


def split(value: int, bits: int, count: int) -> list[int]:
    """The low `count` digits of `bits` bits each, lowest first."""
    return [(value >> (bits * i)) % 2**bits for i in range(count)]


def function(signature: str, *statements: str) -> str:
    return f"INLINE {signature} {{\n    " + "\n    ".join(statements) + "\n}\n"


class Header:
    """Collects C declarations."""

    def __init__(self, curve: Curve, limb_bits: int) -> None:
        self.curve = curve
        self.limb_bits = limb_bits
        self.limbs = curve.limbs(limb_bits)
        self.radix = curve.radix(limb_bits)
        self.lines = [f"// {curve.name} in {limb_bits}-bit limbs. Generated.", "#pragma once"]

    def define(self, **values: int | str) -> None:
        for name, value in values.items():
            self.lines.append(f"#define {name} {int(value) if isinstance(value, bool) else value}")

    def table(self, kind: str, name: str, values: Sequence[int | str]) -> None:
        self.lines.append(f"TABLE {kind} {name}[] = {{{', '.join(map(str, values))}}};")

    def digits(self, name: str, digits: list[int]) -> None:
        self.define(**{f"{name}_LENGTH": len(digits)})
        self.table("i8", f"{name}_DIGITS", digits)

    def integer(self, name: str, value: int) -> None:
        """An fp_stored whose limbs spell `value` itself."""
        self.lines.append(f"TABLE fp_stored {name} = {self.stored(value)};")

    def element(self, name: str, value: int) -> None:
        self.integer(name, value * self.radix % self.curve.p)

    def elements(self, name: str, degree: int, *values: Fp2) -> None:
        parts = [part for value in values for part in (value.c0, value.c1)[:degree]]
        stored = [self.stored(part * self.radix % self.curve.p) for part in parts]
        self.table("fp_stored", name, stored)

    def stored(self, value: int) -> str:
        return "{{" + ", ".join(f"{x:#x}U" for x in split(value, self.limb_bits, self.limbs)) + "}}"
