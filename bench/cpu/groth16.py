"""Groth16 proofs on BN254 under one key. The key's trapdoor is known, so they need no circuit."""

import random
from functools import partial
from operator import mul

import numpy as np
import pairwarp
from pairwarp._cli.commands.bench.workloads import Place, Timed, timed_verdicts
from pairwarp._columns import ByteArray


class Proofs:
    """The logarithms of the points, which satisfy a b = alpha beta + l gamma + c delta."""

    def __init__(self, count: int, inputs: int) -> None:
        self._engine = Place("cpu").engine("bn254")
        order, generator = self._engine.order, random.Random(0)

        def draw(size: int) -> list[int]:
            return [generator.randrange(1, order) for _ in range(size)]

        self._alpha, self._beta, self._gamma, self._delta = draw(4)
        self._ic, self._a, self._b = draw(1 + inputs), draw(count), draw(count)
        self._inputs = [draw(inputs) for _ in range(count)]
        self._l = [sum(map(mul, self._ic, [1, *row])) for row in self._inputs]
        self._c = [
            (a * b - self._alpha * self._beta - term * self._gamma) * pow(self._delta, -1, order)
            for a, b, term in zip(self._a, self._b, self._l, strict=True)
        ]

    def verification(self, place: Place) -> Timed:
        """groth16.verify, from snarkjs's decimal strings."""
        (alpha,) = self._g1([self._alpha])
        beta, gamma, delta = self._g2([self._beta, self._gamma, self._delta])
        key = {
            "protocol": "groth16",
            "curve": "bn128",
            "nPublic": len(self._ic) - 1,
            "vk_alpha_1": alpha,
            "vk_beta_2": beta,
            "vk_gamma_2": gamma,
            "vk_delta_2": delta,
            "IC": self._g1(self._ic),
        }
        points = zip(self._g1(self._a), self._g2(self._b), self._g1(self._c), strict=True)
        proofs = [{"pi_a": a, "pi_b": b, "pi_c": c} for a, b, c in points]
        inputs = [list(map(str, row)) for row in self._inputs]
        verify = partial(
            pairwarp.groth16.verify, key, proofs, inputs, device=place.device, threads=place.threads
        )
        return timed_verdicts(verify, len(proofs))

    def pairing_checks(self, place: Place) -> Timed:
        """Each proof's equation as four pairs, with its inputs already summed."""
        left, right = [], []
        for a, b, term, c in zip(self._a, self._b, self._l, self._c, strict=True):
            left += [a, -self._alpha, -term, -c]
            right += [b, self._beta, self._gamma, self._delta]
        g1, g2 = self._engine.g1_mul(left), self._engine.g2_mul(right)
        offsets = np.arange(0, len(g1) + 1, 4)
        check = partial(place.engine("bn254").pairing_check, g1, g2, offsets)
        return timed_verdicts(check, len(self._a))

    def _g1(self, logarithms: list[int]) -> list[list[str]]:
        return [[*_decimals(point), "1"] for point in self._engine.g1_mul(logarithms)]

    def _g2(self, logarithms: list[int]) -> list[list[list[str]]]:
        points = map(_decimals, self._engine.g2_mul(logarithms))
        return [[point[:2], point[2:], ["1", "0"]] for point in points]


def _decimals(point: ByteArray) -> list[str]:
    return [str(int.from_bytes(number.tobytes(), "big")) for number in point.reshape(-1, 32)]
