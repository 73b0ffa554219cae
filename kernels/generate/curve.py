"""A BN or BLS12 curve: all that follows from its declaration, and the proofs that it fits."""

from __future__ import annotations

from collections.abc import Iterator
from configparser import ConfigParser
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import gcd, isqrt
from pathlib import Path

from .algebra import Fp2, Point, divide_polynomials, multiply, negative, square_root

DECLARATIONS = Path(__file__).parent.parent / "curves"
LARGEST_FACTOR = 80


def require(condition: bool, message: str) -> None:
    if not condition:
        raise ValueError(message)


@dataclass(frozen=True)
class HashSuite:
    """The simplified SWU map and the isogeny (x / kernel^2, y / kernel^3) that follows it."""

    z: Fp2
    a: Fp2
    b: Fp2
    x: list[Fp2]
    y: list[Fp2]
    kernel: list[Fp2]


@dataclass(frozen=True)
class Group:
    """G1 or G2, on y^2 = x^3 + b over the field of the given degree."""

    degree: int
    b: Fp2
    generator: Point
    cube_root: Fp2
    hash_suite: HashSuite | None


class Curve:
    """Raises ValueError for a declaration that the kernels' formulas do not cover."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._declaration = ConfigParser()
        self._declaration.read_string((DECLARATIONS / f"{name}.ini").read_text())
        family = self._declaration["curve"]["family"]
        require(family in ("bn", "bls12"), f"unknown family {family}")
        self.is_bls12 = family == "bls12"
        self.encodings = self._declaration["curve"]["encodings"].split()
        # Signatures, proofs and call data are all on the curves that the EVM has.
        self.has_batch_check = "evm" in self.encodings
        self.has_svdw = "svdw" in self._declaration
        (self.u,), (self.b,), (self.beta,) = (
            self._integers("curve", k) for k in ("u", "b", "beta")
        )

        u = self.u
        if self.is_bls12:
            self.r, self.trace = u**4 - u**2 + 1, u + 1
            self.p = (u - 1) ** 2 * self.r // 3 + u
            self.loop, self.eigenvalue, self.fixed_factor = u, -(u**2), 3
        else:
            self.r, self.trace = 36 * u**4 + 36 * u**3 + 18 * u**2 + 6 * u + 1, 6 * u**2 + 1
            self.p = self.r + self.trace - 1
            self.loop, self.eigenvalue = 6 * u + 2, 36 * u**3 + 18 * u**2 + 6 * u + 1
            self.fixed_factor = 2 * u * (6 * u**2 + 3 * u + 1)

        self.one = Fp2(1, 0, self.p, self.beta)
        (self.xi,) = self._elements("curve", "xi", 2)
        self._check_tower()
        self.g1, self.g2 = self._group(1), self._group(2)
        require(self.g1.b == self.one * self.b, "g1 is not on the curve")
        self.twist_is_m = self.g2.b == self.xi * self.b
        require(self.twist_is_m or self.g2.b * self.xi == self.g1.b, "g2 is on neither twist")
        require(self.one * -1 not in (self.g1.b, self.g2.b), "(1, 0) must be free for infinity")

        sign = -1 if self.twist_is_m else 1
        self.psi = tuple(self.xi ** (sign * (self.p - 1) // k) for k in (3, 2))
        self._check_g2_membership_test()
        if self.g2.hash_suite:
            require(self.twist_is_m, "the twisted ate pairing is written for an M-type twist")
            require(gcd(self.twist_order, 6) == 1, "a point of the twist has a zero coordinate")

    @property
    def identifier(self) -> str:
        return self.name.replace("-", "_")

    @property
    def bits(self) -> int:
        return self.p.bit_length()

    @property
    def field_bytes(self) -> int:
        return (self.bits + 7) // 8

    @property
    def scalar_bytes(self) -> int:
        return (self.r.bit_length() + 7) // 8

    @property
    def uniform_bytes(self) -> int:
        """RFC 9380's L: what a hash takes for one element of Fp, at 128 bits of security."""
        return -(-(self.bits + 128) // 8)

    @property
    def twist_order(self) -> int:
        p = self.p
        trace_2 = self.trace**2 - 2 * p
        conductor = isqrt((4 * p * p - trace_2**2) // 3)
        orders = [p * p + 1 - (trace_2 + sign * 3 * conductor) // 2 for sign in (1, -1)]
        (order,) = (order for order in orders if order % self.r == 0)
        return order

    def limbs(self, limb_bits: int) -> int:
        """Full limbs need two spare bits, for the product of two unreduced sums. 52-bit limbs
        need room for the largest factor that field/fp.h allows, and narrow ones for a sign too."""
        if limb_bits not in (32, 64):
            return -(-((LARGEST_FACTOR * self.p).bit_length() + (limb_bits < 32)) // limb_bits)
        return -(-(self.bits + 2) // limb_bits)

    def radix(self, limb_bits: int) -> int:
        """Montgomery's R. A reduction on narrow limbs takes one step more than there are limbs."""
        return 1 << (limb_bits * (self.limbs(limb_bits) + (limb_bits < 32)))

    @property
    def stored_bytes(self) -> int:
        """One size in memory serves every target, so the host need not tell them apart."""
        return -(-self.limbs(52) // 2) * 16

    @cached_property
    def kzg_setup(self) -> list[list[Point]]:
        """The declared points of each group. Empty if the curve has no blobs."""
        if "kzg" not in self._declaration:
            return []
        return [list(self._decompress("kzg", group)) for group in (self.g1, self.g2)]

    def _decompress(self, section: str, group: Group) -> Iterator[Point]:
        words = self._integers(section, f"g{group.degree}")
        for i in range(0, len(words), group.degree):
            parts = words[i : i + group.degree]  # c1 first, under three flags
            x = self.one.of(*(part % 2**self.bits for part in reversed(parts)))
            square = x * x * x + group.b
            in_fp = self.one.of(pow(square.c0, (self.p + 1) // 4, self.p))
            y = in_fp if in_fp * in_fp == square else square_root(square, self.xi)
            if y is None:
                raise ValueError(f"a point in [{section}] is not on its curve")
            is_larger = (y.c1 or y.c0) > self.p // 2
            yield (x, y) if is_larger == (parts[0] >> self.bits & 1) else negative((x, y))

    def non_member(self, group: Group) -> Point | None:
        """A point of the group's curve that lies outside the group. G1 of a BN curve has none."""
        if group.degree == 1 and not self.is_bls12:
            return None
        xs = map(self.one.of, count(1))
        points = ((x, square_root(x * x * x + group.b, self.xi)) for x in xs)
        return next(
            (x, y)
            for x, y in points
            if y is not None and (group.degree == 2 or y.c1 == 0) and multiply(self.r, (x, y))
        )

    def _integers(self, section: str, key: str) -> list[int]:
        return [int(text, 0) for text in self._declaration[section][key].split()]

    def _elements(self, section: str, key: str, degree: int) -> list[Fp2]:
        values = self._integers(section, key)
        return [self.one.of(*values[i : i + degree]) for i in range(0, len(values), degree)]

    def _check_tower(self) -> None:
        p = self.p
        require(all(pow(2, n - 1, n) == 1 for n in (p, self.r)), "p or r is not prime")
        require(-32 < self.beta < 0, "beta must be small and negative")
        require(pow(self.beta, (p - 1) // 2, p) == p - 1, "beta is a square")
        require(self.xi.c0 < 32 and self.xi.c1 == 1, "xi must be i plus a small integer")
        require(all(self.xi ** ((p * p - 1) // k) != self.one for k in (2, 3)), "w^6 - xi factors")
        if "zcash" in self.encodings or "hash to g1" in self._declaration:
            require(self.is_bls12 and self.beta == -1, "square roots need BLS12 and beta = -1")
            require(-self.bits % 8 >= 3, "Zcash's flags need three spare bits")

    def _group(self, degree: int) -> Group:
        x, y = self._elements("curve", f"g{degree}", degree)
        require(multiply(self.r, (x, y)) is None, f"g{degree} does not have order r")
        image = multiply(self.eigenvalue % self.r, (x, y))
        if image is None or image[1] != y:
            raise ValueError(f"lambda is no eigenvalue on g{degree}")
        return Group(degree, y * y - x * x * x, (x, y), image[0] / x, self._hash_suite(degree))

    def _hash_suite(self, degree: int) -> HashSuite | None:
        section = f"hash to g{degree}"
        if section not in self._declaration:
            return None
        keys = ("z", "a", "b", "x_numerator", "y_numerator", "x_denominator", "y_denominator")
        (z,), (a,), (b,), x, y, squared, cubed = (self._elements(section, k, degree) for k in keys)
        kernel = divide_polynomials(cubed, squared)
        require(divide_polynomials(squared, kernel) == kernel, "the denominators are not k^2, k^3")
        return HashSuite(z, a, b, x, y, kernel)

    def _check_g2_membership_test(self) -> None:
        """Proves that the polynomial in psi of group/subgroup.h kills G2, and no other point.

        A point that it kills is also killed by its norm, so that norm and the twist's order must
        have only r in common. (The test of G1 on BLS12 has norm r itself.)
        """
        p, r, t, u = self.p, self.r, self.trace, self.u
        x, y = self.g2.generator
        psi_of_generator = (x.conjugate() * self.psi[0], y.conjugate() * self.psi[1])
        require(psi_of_generator == multiply(p % r, (x, y)), "psi does not act on g2 as p")

        twist_order = self.twist_order
        require(twist_order % r**2 != 0, "r divides the twist's cofactor")

        c0, c1 = 0, 0  # the polynomial modulo psi^2 - t psi + p, by Horner's rule
        for coefficient in [1, -u] if self.is_bls12 else [-2 * u, u, u, u + 1]:
            c0, c1 = coefficient - p * c1, c0 + t * c1
        require((c0 + c1 * p) % r == 0, "the subgroup check refuses G2")
        require(
            gcd(c0 * c0 + t * c0 * c1 + p * c1 * c1, twist_order) == r,
            "the subgroup check would accept points outside G2",
        )
