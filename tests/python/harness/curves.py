"""The engine's curves in schoolbook arithmetic on Python's integers, with their known answers.

An element of Fp2 is a pair, and Fp is embedded in it, so that one group law serves G1 and G2. A
point is a pair of those, or None for infinity. An element of Fp12 is six, for w^0 to w^5.
"""

import json
from functools import cache, cached_property, reduce
from itertools import count

from . import OWN_VECTORS

NAMES = ("bls12-381", "bn254", "bls12-377", "bn254n", "bn446", "bn462", "bn638")
ZERO, ONE = (0, 0), (1, 0)
GT_ONE = (ONE, *[ZERO] * 5)


def _integers(value):
    return int(value, 0) if isinstance(value, str) else tuple(map(_integers, value))


def _repeat(operation, identity, value, times):
    result = identity
    for bit in f"{times:b}":
        result = operation(result, result)
        if bit == "1":
            result = operation(result, value)
    return result


class Curve:
    def __init__(self, name):
        file = json.loads((OWN_VECTORS / "curves/engine" / f"{name}.json").read_text())
        self.p, self.r, u, self.beta, self.xi = (
            _integers(file[key]) for key in ("p", "r", "u", "beta", "xi")
        )
        self.width = (self.p.bit_length() + 7) // 8
        self.default_power = 3 if file["family"] == "bls12" else 2 * u * (6 * u * u + 3 * u + 1)
        self.b = {1: (_integers(file["b"]), 0), 2: _integers(file["twist_b"])}
        self.cofactor = {1: _integers(file["h1"]), 2: _integers(file["h2"])}
        self.answers = [
            {key: _integers(value) for key, value in answer.items()}
            for answer in file["known_answers"]
        ]
        for answer in self.answers:
            answer["P"] = tuple((coordinate, 0) for coordinate in answer["P"])
        self.generator = {1: self.answers[0]["P"], 2: self.answers[0]["Q"]}

    def add(self, a, b, sign=1):
        return (a[0] + sign * b[0]) % self.p, (a[1] + sign * b[1]) % self.p

    def mul(self, a, b):
        real = a[0] * b[0] + self.beta * a[1] * b[1]
        return real % self.p, (a[0] * b[1] + a[1] * b[0]) % self.p

    def divide(self, a, b):
        scale = pow(b[0] * b[0] - self.beta * b[1] * b[1], -1, self.p)
        return self.mul(a, (b[0] * scale, -b[1] * scale))

    def power(self, a, exponent):
        return _repeat(self.mul, ONE, a, exponent)

    def is_square(self, a):
        return pow(a[0] * a[0] - self.beta * a[1] * a[1], (self.p - 1) // 2, self.p) <= 1

    def sqrt(self, a):
        """Cipolla's method, in Fp2[s] / (s^2 - d)."""
        shifts = (((k, 1), self.add(self.mul((k, 1), (k, 1)), a, -1)) for k in count())
        t, d = next((t, d) for t, d in shifts if not self.is_square(d))

        def product(x, y):
            real = self.add(self.mul(x[0], y[0]), self.mul(d, self.mul(x[1], y[1])))
            return real, self.add(self.mul(x[0], y[1]), self.mul(x[1], y[0]))

        root = _repeat(product, (ONE, ZERO), (t, ONE), (self.p**2 + 1) // 2)[0]
        assert self.mul(root, root) == a
        return root

    def gt_mul(self, f, g):
        terms = [ZERO] * 12
        for i, a in enumerate(f):
            for j, b in enumerate(g):
                terms[i + j] = self.add(terms[i + j], self.mul(a, b))
        return tuple(self.add(terms[i], self.mul(self.xi, terms[i + 6])) for i in range(6))

    def gt_product(self, values):
        return reduce(self.gt_mul, values, GT_ONE)

    def gt_power(self, value, exponent):
        return _repeat(self.gt_mul, GT_ONE, value, exponent % self.r)

    @cached_property
    def default_values(self):
        """The known answers, raised to the power that the engine returns by default."""
        return [self.gt_power(answer["e"], self.default_power) for answer in self.answers]

    def negate(self, point):
        return point[0], self.add(ZERO, point[1], -1)

    def point_sum(self, first, second):
        if first is None or second is None:
            return first or second
        if first == self.negate(second):
            return None
        (x1, y1), (x2, y2) = first, second
        if first == second:
            slope = self.divide(self.mul((3, 0), self.mul(x1, x1)), self.add(y1, y1))
        else:
            slope = self.divide(self.add(y2, y1, -1), self.add(x2, x1, -1))
        x = self.add(self.mul(slope, slope), self.add(x1, x2), -1)
        return x, self.add(self.mul(slope, self.add(x1, x, -1)), y1, -1)

    def multiple(self, point, scalar):
        return _repeat(self.point_sum, None, point, scalar)

    def curve_points(self, group):
        """Points of the curve (1) or the twist (2), with no cofactor cleared."""
        for k in count(2):
            x = (k, group - 1)
            square = self.add(self.power(x, 3), self.b[group])
            if self.is_square(square) and ((y := self.sqrt(square))[1] == 0 or group == 2):
                yield x, y

    def outside_subgroup(self, group):
        """A stray point, and one of each prime order below 10^4, alone and added to a good one."""
        cofactor = self.cofactor[group]
        points = [] if cofactor == 1 else [next(self.curve_points(group))]
        for prime in range(2, 10**4):
            if cofactor % prime == 0 and all(prime % divisor for divisor in range(2, prime)):
                small = self.point_of_order(group, prime)
                points += [small, self.point_sum(small, self.generator[group])]
        return points

    def point_of_order(self, group, prime):
        others = self.cofactor[group] * self.r
        while others % prime == 0:
            others //= prime
        point = next(filter(None, (self.multiple(q, others) for q in self.curve_points(group))))
        while smaller := self.multiple(point, prime):
            point = smaller
        return point

    def encode(self, group, point, encoding="affine"):
        """A point's bytes. "zcash" is the compressed form, and "zcash-long" the other."""
        width = 64 if encoding == "evm" and self.width == 48 else self.width
        c1_first = encoding.startswith("zcash") or (encoding == "evm" and width == 32)
        x, y = (c[:group][:: -1 if c1_first else 1] for c in point or (ZERO, ZERO))
        coefficients = x if encoding == "zcash" else x + y
        encoded = bytearray(b"".join(c.to_bytes(width, "big") for c in coefficients))
        if encoding == "zcash":
            encoded[0] |= 0x80 | 0x20 * (y > tuple(-c % self.p for c in y))
        if encoding.startswith("zcash") and point is None:
            encoded[0] |= 0x40
        return bytes(encoded)

    def encode_gt(self, value):
        return b"".join(c.to_bytes(self.width, "big") for i in (0, 2, 4, 1, 3, 5) for c in value[i])

    def known_pairs(self, encoding="affine"):
        """The columns g1 and g2 of the known answers."""
        return (
            [self.encode(1, answer["P"], encoding) for answer in self.answers],
            [self.encode(2, answer["Q"], encoding) for answer in self.answers],
        )


load = cache(Curve)
