"""Miller's loop and the final exponentiation, as lists of routines, which each layout defines."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..curve import Curve
from ..exponents import signed_digits, window_digits

#: A routine, or one of SAVE, TAKE_ACCUMULATOR and TAKE_OPERAND with a place for a saved power.
Step = tuple[str, int]


def ladder(n: int) -> list[str]:
    """The steps from a point to its multiple by n > 0."""
    after = {0: [], 1: ["ADD"], -1: ["SUBTRACT"]}
    return [step for digit in signed_digits(n)[-2::-1] for step in ("DOUBLE", *after[digit])]


def miller_steps(curve: Curve) -> list[str]:
    """The optimal ate pairing (Vercauteren, 2010)."""
    steps = ["START", *ladder(abs(curve.loop))]
    if curve.loop < 0:
        steps.append("NEGATE")
    if not curve.is_bls12:
        steps += ["ADD_PSI", "SUBTRACT_PSI_SQUARED"]
    return steps


@dataclass(frozen=True, eq=False)
class Power:
    """A power of the input: what `action` makes of an accumulator and perhaps an operand."""

    action: str = ""
    inputs: tuple[Power, ...] = ()

    def __mul__(self, other: Power) -> Power:
        return Power("MULTIPLY", (self, other))

    def __truediv__(self, other: Power) -> Power:
        """Times the conjugate, which in the cyclotomic subgroup is the inverse."""
        return Power("DIVIDE", (self, other))

    def __pow__(self, exponent: int) -> Power:
        """In the cyclotomic subgroup, with the window that takes the fewest products."""
        n = abs(exponent)
        digits = min(signed_digits(n), window_digits(n, 3), window_digits(n, 4), key=_products)
        odd_powers, square = [self], self.square()
        while len(odd_powers) <= max(map(abs, digits)) // 2:
            odd_powers.append(odd_powers[-1] * square)
        power = odd_powers[digits[-1] // 2]
        for digit in reversed(digits[:-1]):
            power = power.square()
            if digit:
                factor = odd_powers[abs(digit) // 2]
                power = power * factor if digit > 0 else power / factor
        return power if exponent > 0 else power.conjugate()

    def square(self) -> Power:
        return Power("CYCLOTOMIC_SQUARE", (self,))

    def conjugate(self) -> Power:
        return Power("CONJUGATE", (self,))

    def frobenius(self, power: int) -> Power:
        return Power(f"FROBENIUS_{power}", (self,))


def _products(digits: list[int]) -> float:
    """What a power costs, its table included. A square is about a third of a product."""
    table = max(map(abs, digits)) // 2
    return table + sum(map(bool, digits)) + (len(digits) + bool(table)) / 3


#: A power that is some function of another.
Map = Callable[[Power], Power]


def inverse_by_norms(f: Power) -> Power:
    """1 / f, and zero for zero, from the norms to Fp6, Fp2 and Fp (Itoh and Tsujii, 1988)."""
    norm_6 = f * f.conjugate()
    image = norm_6.frobenius(2)
    cofactor = image.frobenius(2) * image
    norm_2 = cofactor * norm_6
    other_half = norm_2.frobenius(1)
    return Power("INVERT_IN_FP", (other_half * norm_2,)) * other_half * cofactor / f


def easy_part(f: Power, inverse: Map) -> Power:
    """f^((p^6 - 1)(p^2 + 1))."""
    f = inverse(f) / f
    return f.frobenius(2) * f


def bls12_hard_part(f: Power, to_u: Map) -> Power:
    """Hayashida, Hayasaka and Teruya (2020):
    3 (p^4 - p^2 + 1) / r = (u - 1)^2 (u + p)(u^2 + p^2 - 1) + 3."""
    a = to_u(f) / f
    a = to_u(a) / a
    a = to_u(a) * a.frobenius(1)
    return to_u(to_u(a)) / a * a.frobenius(2) * f**3


def bn_hard_part(f: Power, to_u: Map) -> Power:
    """Fuentes-Castaneda, Knapp and Rodriguez-Henriquez (SAC 2011), section 4.1."""
    f_2u = to_u(f).square()
    f_6u = f_2u**3
    f_6uu = to_u(f_6u)
    a = to_u(f_6uu.square()) * f_6uu * f_6u
    b = a / f_2u
    return a * f_6uu * f * a.frobenius(2) * b.frobenius(1) * (b / f).frobenius(3)


def final_exponentiation(curve: Curve, inverse: Map, to_u: Map) -> list[Step]:
    """Steps that raise the accumulator to fixed_factor * (p^12 - 1) / r."""
    hard_part = bls12_hard_part if curve.is_bls12 else bn_hard_part
    return _steps(_in_order(hard_part(easy_part(Power(), inverse), to_u)))


def _in_order(result: Power) -> list[Power]:
    """All that the result needs, each after its inputs."""
    done: dict[Power, None] = {}
    pending = [result]
    while pending:
        missing = [power for power in pending[-1].inputs if power not in done]
        if missing:
            pending.append(missing[0])
        else:
            done[pending.pop()] = None
    return list(done)


def _steps(powers: list[Power]) -> list[Step]:
    """Saves each power that is needed again after it has left the accumulator."""
    last_taken = {
        needed: time
        for time, power in enumerate(powers)
        for position, needed in enumerate(power.inputs)
        if position > 0 or needed is not powers[time - 1]
    }
    steps: list[Step] = []
    saved: dict[Power, int] = {}
    operand = None
    for time, power in enumerate(powers):
        if power.inputs:
            if power.inputs[0] is not powers[time - 1]:
                steps.append(("TAKE_ACCUMULATOR", saved[power.inputs[0]]))
            if len(power.inputs) > 1 and power.inputs[1] is not operand:
                operand = power.inputs[1]
                steps.append(("TAKE_OPERAND", saved[operand]))
            steps.append((power.action, 0))
        saved = {kept: place for kept, place in saved.items() if last_taken[kept] > time}
        if power in last_taken:
            saved[power] = min(set(range(len(saved) + 1)) - set(saved.values()))
            steps.append(("SAVE", saved[power]))
    return steps
