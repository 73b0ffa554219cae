"""What all curves have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import EllipsisType
from typing import Any, TypeAlias

from .. import _reference
from ._coprocessor import Coprocessor

# Nested lists of ints, whose shape depends on the curve. None is the point at infinity.
Element: TypeAlias = Sequence[Any]
Point: TypeAlias = Sequence[Any] | None
Choice: TypeAlias = str | bool

_FLAGS = {"true": True, "false": False}


def spelled(choices: Mapping[str, Choice]) -> dict[str, str]:
    """The choices as the extension takes them."""
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in choices.items()
    }


def checked_kind(kind: object) -> str:
    if not isinstance(kind, str):
        raise TypeError(f"kind must be a str, such as 'tate', not {type(kind).__name__}")
    return kind


@dataclass(frozen=True)
class Security:
    """How hard discrete logarithms are today. `bits` is 0 for a broken curve or a toy."""

    __module__ = "pairwarp.reference"

    bits: int
    statement: str

    def __str__(self) -> str:
        return self.statement


class Curve:
    """A curve with its pairings, from `curve`, `ordinary_curve` or `cocks_pinch`.

    A point is [x, y], or None at infinity. Field elements are ints and lists of ints, reduced,
    the constant term first. A point off the curve or outside its group is a ValueError. Calls
    release the GIL, may come from several threads, and answer Ctrl-C.
    """

    __module__ = "pairwarp.reference"

    def __init__(self, native: _reference.Curve) -> None:
        self._native = native

    def __repr__(self) -> str:
        bits = self.security.bits
        security = f"about {bits} bits of security" if bits else "no security"
        return f"<curve {self.name}: {security}>"

    @property
    def name(self) -> str:
        return self._native.name()

    @property
    def security(self) -> Security:
        return Security(*self._native.security())

    @property
    def parameters(self) -> dict[str, Any]:
        """The defining numbers. Every curve has "p", "k" (the embedding degree) and "r"."""
        return self._native.parameters()

    @property
    def r(self) -> int:
        """The prime order of the groups."""
        return int(self.parameters["r"])

    @property
    def g1(self) -> list[Any]:
        """A generator of G1."""
        return self._native.g1()

    @property
    def g2(self) -> list[Any]:
        """A generator of G2."""
        return self._native.g2()

    @property
    def kinds(self) -> list[str]:
        """The pairings that this curve has."""
        return self._native.kinds()

    def choices(self, kind: str = "tate") -> dict[str, list[Choice]]:
        """The choices of algorithm for a pairing, each with its values, the default first."""
        return {
            name: [_FLAGS.get(value, value) for value in values]
            for name, values in self._native.choices(checked_kind(kind)).items()
        }

    def pairing(self, P: Point, Q: Point, kind: str = "tate", **choices: Choice) -> list[Any]:
        """The reduced pairing of P in G1 and Q in G2, the same whatever the choices."""
        return self._native.pairing(P, Q, checked_kind(kind), spelled(choices))

    def g1_mul(self, scalar: int, point: Point | EllipsisType = ...) -> list[Any] | None:
        """A multiple of a point of G1, by default of the generator."""
        return self._native.g1_mul(scalar, self.g1 if point is ... else point)

    def g2_mul(self, scalar: int, point: Point | EllipsisType = ...) -> list[Any] | None:
        """A multiple of a point of G2, by default of the generator."""
        return self._native.g2_mul(scalar, self.g2 if point is ... else point)

    def gt_mul(self, a: Element, b: Element) -> list[Any]:
        """The product of two elements of the field that holds the pairing's values."""
        return self._native.gt_mul(a, b)

    def gt_pow(self, a: Element, exponent: int) -> list[Any]:
        """A power of an element of that field."""
        return self._native.gt_pow(a, exponent)

    def coprocessor(self, digits: int = 14) -> Coprocessor:
        """A model of Estibals's coprocessor, whose multiplier takes `digits` digits a cycle.

        It serves only ss3-5x97, with `digits` from 1 to 97. Anything else is a ValueError.
        """
        return Coprocessor(_reference.Coprocessor(self._native, digits))
