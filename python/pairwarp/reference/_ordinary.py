"""Curves over prime fields: a user's own, and new ones by the method of Cocks and Pinch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .. import _reference
from ._curve import Choice, Curve, Element, Point, checked_kind, spelled


@dataclass(frozen=True)
class Family:
    """A curve's place in a polynomial family: p = p(x), and r divides r(x).

    The coefficients start at the constant term.
    """

    __module__ = "pairwarp.reference"

    x: int
    p: Sequence[int | Fraction]
    r: Sequence[int | Fraction]


def family_entries(family: Family | None) -> dict[str, object]:
    """A family as the extension takes it."""
    if family is None:
        return {}
    entries: dict[str, object] = {"x0": family.x}
    for name, coefficients in (("p", family.p), ("r", family.r)):
        denominator = math.lcm(*(Fraction(c).denominator for c in coefficients))
        entries[f"{name}_numerator"] = [int(Fraction(c) * denominator) for c in coefficients]
        entries[f"{name}_denominator"] = denominator
    return entries


class OrdinaryCurve(Curve):
    """A curve y^2 = x^3 + a x + b over a prime field, whose pairings also come in parts."""

    __module__ = "pairwarp.reference"

    _native: _reference.OrdinaryCurve

    def miller_function(self, n: int, P: Point, Q: Point, **choices: Choice) -> list[Any]:
        """f_{n,P}(Q), normalised at infinity, for P in G1 and Q in G2.

        The choices are `expansion` and `variant`.
        """
        return self._native.miller_function(n, P, Q, spelled(choices))

    def miller_loop(
        self, P: Point, Q: Point, kind: str = "tate", *, validate: bool = True, **choices: Choice
    ) -> list[Any]:
        """A pairing before its final exponentiation, up to a factor that this removes.

        The choices are `expansion`, `variant` and `eliminate_denominators`. `validate=False`
        skips only the subgroup checks.
        """
        return self._native.unreduced_pairing(P, Q, checked_kind(kind), spelled(choices), validate)

    def final_exponentiation(self, value: Element, method: str | None = None) -> list[Any]:
        """The power by exactly (p^k - 1) / r. `method` is as the choice of the same name."""
        choices = {} if method is None else {"final_exponentiation": method}
        return self._native.final_exponentiation(value, spelled(choices))


def ordinary_curve(
    *,
    p: int,
    r: int,
    t: int,
    a: int,
    b: int,
    name: str = "custom",
    F: Sequence[int] | None = None,
    g1: Point = None,
    g2: Point = None,
    optimal_ate_vector: Sequence[int] | None = None,
    optimal_twisted_vector: Sequence[int] | None = None,
    family: Family | None = None,
    endomorphism: tuple[int, int] | None = None,
    eigenvalue: int | None = None,
) -> OrdinaryCurve:
    """The curve y^2 = x^3 + a x + b over Fp, with p + 1 - t points and a subgroup of prime order r.

    What is given is checked, and what is left out is found: the polynomial `F` of Fp^k, the
    generators, and the optimal vectors, by lattice reduction.

    Args:
        family: allows the final exponentiation "scott".
        endomorphism: (a, b) of an endomorphism with phi^2 + a phi + b = 0 that acts on G1 as
            `eigenvalue`. It allows the pairing "a_phi".
    """
    if (endomorphism is None) != (eigenvalue is None):
        raise ValueError("endomorphism and eigenvalue go together")
    return OrdinaryCurve(
        _reference.ordinary_curve(
            name=str(name),
            p=p,
            r=r,
            t=t,
            a=a,
            b=b,
            F=F,
            g1=g1,
            g2=g2,
            optimal_ate_vector=optimal_ate_vector,
            optimal_twisted_vector=optimal_twisted_vector,
            endomorphism=endomorphism,
            eigenvalue=eigenvalue,
            **family_entries(family),
        )
    )


def cocks_pinch(
    k: int,
    D: int | None = None,
    *,
    endomorphism: tuple[int, int] | None = None,
    r: int | None = None,
    eigenvalue: int | None = None,
    r_bits: int = 256,
    p_bits: int = 0,
    seed: int | None = None,
) -> OrdinaryCurve:
    """Generates a curve of embedding degree k. The same arguments give the same curve.

    Parameters with no solution, or none within a bounded search, are a ValueError.

    Args:
        D: the curve has complex multiplication by sqrt(-|D|).
        endomorphism: in place of D, (a, b) of an endomorphism with phi^2 + a phi + b = 0. Its
            eigenvalue is near sqrt(r), and the curve has the pairing "a_phi".
        r: with D, the order of the groups, in place of a search.
        eigenvalue: with an endomorphism, its eigenvalue, in place of a search.
        r_bits: the length of the r to search for.
        p_bits: the least length of p, which is never much below twice that of r.
        seed: starts the search at a pseudo-random place. Without one, r or the eigenvalue has few
            bits set, which makes for a fast Miller loop.
    """
    return OrdinaryCurve(
        _reference.cocks_pinch(
            k=k,
            D=D,
            endomorphism=endomorphism,
            r=r,
            eigenvalue=eigenvalue,
            r_bits=r_bits,
            p_bits=p_bits,
            seed=seed,
        )
    )
