"""Just enough arithmetic in Fp2 and on curves to derive constants and to check them."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Fp2:
    """c0 + c1 i modulo p, with i^2 = beta. An element of Fp has c1 = 0."""

    c0: int
    c1: int
    p: int
    beta: int

    def of(self, c0: int, c1: int = 0) -> Fp2:
        """Another element of the same field."""
        return Fp2(c0 % self.p, c1 % self.p, self.p, self.beta)

    def __add__(self, other: Fp2) -> Fp2:
        return self.of(self.c0 + other.c0, self.c1 + other.c1)

    def __sub__(self, other: Fp2) -> Fp2:
        return self.of(self.c0 - other.c0, self.c1 - other.c1)

    def __mul__(self, other: Fp2 | int) -> Fp2:
        b = self.of(other) if isinstance(other, int) else other
        return self.of(self.c0 * b.c0 + self.beta * self.c1 * b.c1, self.c0 * b.c1 + self.c1 * b.c0)

    def __truediv__(self, other: Fp2) -> Fp2:
        return self * other.conjugate() * pow(other.norm(), -1, self.p)

    def __pow__(self, exponent: int) -> Fp2:
        power = self.of(1)
        for bit in f"{exponent % (self.p**2 - 1):b}":
            power = power * power * (self if bit == "1" else 1)
        return power

    def conjugate(self) -> Fp2:
        return self.of(self.c0, -self.c1)

    def norm(self) -> int:
        return (self * self.conjugate()).c0


def square_root(a: Fp2, non_square: Fp2) -> Fp2 | None:
    """By the method of Tonelli and Shanks. Throughout, root^2 = a * error."""
    order = a.p**2 - 1
    twos = (order & -order).bit_length() - 1
    odd = order >> twos
    root, error, unit = a ** ((odd + 1) // 2), a**odd, non_square**odd
    for level in reversed(range(twos - 1)):
        if error ** (1 << level) != a.of(1):
            root, error = root * unit, error * unit * unit
        unit = unit * unit
    return root if root * root == a else None


Point = tuple[Fp2, Fp2]


def negative(point: Point) -> Point:
    return point[0], point[1] * -1


def add(a: Point | None, b: Point | None) -> Point | None:
    """The sum on a curve y^2 = x^3 + b, with None for infinity."""
    if a is None or b is None:
        return a or b
    (x1, y1), (x2, y2) = a, b
    if x1 == x2 and y1 == y2 * -1:
        return None
    slope = x1 * x1 * 3 / (y1 * 2) if x1 == x2 else (y2 - y1) / (x2 - x1)
    x3 = slope * slope - x1 - x2
    return x3, slope * (x1 - x3) - y1


def multiply(scalar: int, point: Point) -> Point | None:
    """[scalar] point, for scalar >= 0."""
    total = None
    for bit in f"{scalar:b}":
        total = add(add(total, total), point if bit == "1" else None)
    return total


def divide_polynomials(dividend: list[Fp2], divisor: list[Fp2]) -> list[Fp2]:
    """The exact quotient. Coefficients run from the constant term up."""
    rest = list(dividend)
    quotient: list[Fp2] = []
    for shift in reversed(range(len(dividend) - len(divisor) + 1)):
        quotient.insert(0, rest[shift + len(divisor) - 1] / divisor[-1])
        for i, coefficient in enumerate(divisor):
            rest[shift + i] -= quotient[0] * coefficient
    if any(term.c0 or term.c1 for term in rest):
        raise ValueError("the polynomials do not divide")
    return quotient
