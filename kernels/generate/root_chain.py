"""An addition chain for (p - 3) / 4: by windows, but for a BLS12 prime, whose shape it follows.

With z = -u, k = (z + 1) / 3 and h = 3k^2, the prime is h (z^4 - z^2 + 1) - z. So

    (p - 3) / 4 = h (z / 4) z (z + 1) (z - 1) + e,  where  e = (z / 4) (k - 1) + (k - 3) / 4,

and h = 4e + z + 3. As z is sparse, that takes a third fewer products than sliding windows.
"""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from .algebra import Fp2
from .curve import Curve, require

#: Windows of bits, each of which is 2^n + 1 times the last: runs of ones, and of zero and one.
DICTIONARIES = [(1,), (1, 3), (1, 3, 15), (1, 5), (1, 5, 85)]


class Step(NamedTuple):
    """The exponent (source << squarings) + factor. A factor of zero costs no product."""

    source: int
    squarings: int
    factor: int

    @property
    def result(self) -> int:
        return (self.source << self.squarings) + self.factor


def _multiple(base: int, n: int, dictionary: tuple[int, ...]) -> list[Step]:
    """From the exponent `base` to n times that."""
    steps = [
        Step(base * last, (window // last).bit_length() - 1, base * last)
        for last, window in pairwise(dictionary)
    ]
    bits, total = f"{n:b}", 0
    while "1" in bits:
        zeros = bits.index("1")
        window = max(w for w in dictionary if bits.startswith(f"{w:b}", zeros))
        length = zeros + window.bit_length()
        if total:
            steps.append(Step(base * total, length, base * window))
        bits, total = bits[length:], (total << length) + window
    return [*steps, Step(base * total, len(bits), 0)] if bits else steps


def root_steps(curve: Curve) -> list[Step]:
    z = -curve.u
    steps: list[Step] = []

    def step(source: int, squarings: int, factor: int) -> int:
        steps.append(Step(source, squarings, factor))
        return steps[-1].result

    def times(base: int, n: int) -> int:
        choices = (_multiple(base, n, dictionary) for dictionary in DICTIONARIES)
        steps.extend(min(choices, key=lambda way: sum(s.squarings + bool(s.factor) for s in way)))
        return base * n

    if not curve.is_bls12:
        times(1, (curve.p - 3) // 4)
        return list({step.result: step for step in steps}.values())

    k = (z + 1) // 3
    two = step(1, 1, 0)
    five = step(two, 1, 1)
    quarter = times(1, (k - 3) // 4)
    k_minus_one = step(quarter, 2, two)
    e = step(times(k_minus_one, z // 4), 0, quarter)
    power = step(e, 2, step(times(k_minus_one, 3), 0, five))
    for factor in (z // 4, z, z + 1, z - 1):
        power = times(power, factor)
    require(step(power, 0, e) == (curve.p - 3) // 4, "the root's chain needs u < 0, and 4 | u")
    return list({step.result: step for step in steps}.values())  # each exponent once


def root_of_minus(curve: Curve, non_square: int) -> Fp2:
    """What turns a root of -a into one of a times the non-square, in Fp."""
    root = pow(-non_square, (curve.p + 1) // 4, curve.p)
    require((root * root + non_square) % curve.p == 0, "the Z of a hash is a square")
    return curve.one * root


def root_chain(curve: Curve) -> tuple[list[tuple[int, int, int, int]], int]:
    """The steps as field/square_root.h reads them, and the slots that they need."""
    steps = root_steps(curve)
    slots = {1: 0}  # of the exponents that a later step needs
    placed = []
    for i, step in enumerate(steps):
        source, factor = slots[step.source], slots[step.factor] if step.factor else 255
        needed = {n for later in steps[i + 1 :] for n in (later.source, later.factor)}
        slots = {n: slot for n, slot in slots.items() if n in needed}
        slots[step.result] = min(set(range(len(slots) + 1)) - set(slots.values()))
        placed.append((slots[step.result], source, step.squarings, factor))
    return placed, 1 + max(step[0] for step in placed)
