"""Proofs that are made from a known trapdoor, in the schoolbook arithmetic of curves.py."""

import random
from functools import cache

from .curves import load


@cache
def _doublings(name, group):
    curve = load(name)
    points = [curve.generator[group]]
    while len(points) < curve.r.bit_length():
        points.append(curve.point_sum(points[-1], points[-1]))
    return points


@cache
def power(name, group, logarithm):
    """A multiple of a group's generator."""
    curve, point = load(name), None
    for bit, doubling in enumerate(_doublings(name, group)):
        if logarithm % curve.r >> bit & 1:
            point = curve.point_sum(point, doubling)
    return point


def spell(group, point):
    """A point as snarkjs writes it."""
    coordinates = [*point, (1, 0)] if point else [(0, 0), (1, 0), (0, 0)]
    return [str(c[0]) if group == 1 else [str(c[0]), str(c[1])] for c in coordinates]


def for_a_contract(point):
    """A spelled point of G2, in the order of EIP-197."""
    return [coordinate[::-1] for coordinate in point]


def for_gnark(proof):
    """A proof under the names of gnark's fields."""
    (ax, ay, _), (bx, by, _), (cx, cy, _) = proof.values()
    b = {"X": {"A0": bx[0], "A1": bx[1]}, "Y": {"A0": by[0], "A1": by[1]}}
    return {"Ar": {"X": ax, "Y": ay}, "Bs": b, "Krs": {"X": cx, "Y": cy}}


class Circuit:
    """A Groth16 key, and proofs of anything under it. All but pi_c have short logarithms."""

    def __init__(self, name, inputs, seed=0):
        self.name, self.r = name, load(name).r
        self.random = random.Random(seed)
        self.alpha, self.beta, self.gamma, self.delta = (self._short() for _ in range(4))
        self.ic = [self._short() for _ in range(inputs + 1)]

    def _short(self):
        return self.random.randrange(1, 2**20)

    def point(self, group, logarithm):
        return spell(group, power(self.name, group, logarithm))

    @property
    def key(self):
        return {
            "protocol": "groth16",
            "curve": {"bn254": "bn128", "bls12-381": "bls12381"}[self.name],
            "nPublic": len(self.ic) - 1,
            "vk_alpha_1": self.point(1, self.alpha),
            "vk_beta_2": self.point(2, self.beta),
            "vk_gamma_2": self.point(2, self.gamma),
            "vk_delta_2": self.point(2, self.delta),
            "IC": [self.point(1, logarithm) for logarithm in self.ic],
        }

    def inputs(self):
        return [self.random.randrange(self.r) for _ in self.ic[1:]]

    def prove(self, inputs, *, a=None, b=None, error=0):
        """A proof whose pi_c is `error` generators away from the right one."""
        a, b = (self._short() if given is None else given for given in (a, b))
        total = sum(x * ic for x, ic in zip([1, *inputs], self.ic, strict=True))
        c = (a * b - self.alpha * self.beta - total * self.gamma) * pow(self.delta, -1, self.r)
        return {
            "pi_a": self.point(1, a),
            "pi_b": self.point(2, b),
            "pi_c": self.point(1, c + error),
        }

    def rows(self, count):
        """Valid proofs, and their inputs as text."""
        inputs = [self.inputs() for _ in range(count)]
        return [self.prove(row) for row in inputs], [list(map(str, row)) for row in inputs]
