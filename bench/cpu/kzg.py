"""KZG openings of distinct commitments. The setup's tau is known, so they need no polynomial."""

import random
from functools import partial

import numpy as np
import pairwarp
from pairwarp._cli.commands.bench.workloads import Place, Timed, timed_verdicts


class Openings:
    """The logarithms of the points, which satisfy c - y = w (tau - z)."""

    def __init__(self, count: int) -> None:
        self._engine = pairwarp.Engine("bls12-381", device="cpu")
        order, generator = self._engine.order, random.Random(0)
        self._tau = generator.randrange(order)
        self._w, self._z, self._y = (
            [generator.randrange(order) for _ in range(count)] for _ in range(3)
        )
        self._c = [
            w * (self._tau - z) + y for w, z, y in zip(self._w, self._z, self._y, strict=True)
        ]

    def verification(self, place: Place) -> Timed:
        """kzg.verify, from compressed bytes."""
        zs, ys = ([value.to_bytes(32, "big") for value in column] for column in (self._z, self._y))
        verify = partial(
            pairwarp.kzg.verify,
            self._engine.g1_mul(self._c),
            zs,
            ys,
            self._engine.g1_mul(self._w),
            tau_g2=self._engine.g2_mul([self._tau]).tobytes(),
            device=place.device,
            threads=place.threads,
        )
        return timed_verdicts(verify, len(zs))

    def pairing_checks(self, place: Place) -> Timed:
        """Each opening's equation as two affine pairs, with z and y already added in."""
        engine = Place("cpu").engine("bls12-381")
        g1 = engine.g1_mul([term for w in self._w for term in (-w * self._tau, w)])
        g2 = np.tile(engine.g2_mul([1, self._tau]), (len(self._w), 1))
        offsets = np.arange(0, len(g1) + 1, 2)
        check = partial(place.engine("bls12-381").pairing_check, g1, g2, offsets)
        return timed_verdicts(check, len(self._w))
