"""Rows to count and to time."""

import random

import numpy as np
import pairwarp
from numpy.typing import NDArray

Rows = NDArray[np.uint8]


def random_pairs(curve: str, count: int) -> tuple[Rows, Rows]:
    """Seeded points of G1 and G2 in the affine encoding, made on the CPU."""
    engine = pairwarp.Engine(curve, encoding="affine", device="cpu")
    generator = random.Random(0)
    scalars = [generator.randrange(1, engine.order) for _ in range(2 * count)]
    return engine.g1_mul(scalars[:count]), engine.g2_mul(scalars[count:])
