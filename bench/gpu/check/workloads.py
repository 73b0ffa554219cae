"""The calls that are timed, each with a check of its result."""

import time
from functools import cache, lru_cache

import numpy as np
import pairwarp

from ..inputs import Rows, random_pairs

CURVE = "bls12-381"
SCHEME = "min-pk-pop"
DISTINCT_PAIRS = 1021  # a prime, so that no lane always has the same one
ROWS_CHECKED_ON_CPU = 32


@cache
def known_pairings() -> tuple[Rows, Rows, Rows]:
    g1, g2 = random_pairs(CURVE, DISTINCT_PAIRS)
    return g1, g2, pairwarp.Engine(CURVE, encoding="affine", device="cpu").pairing(g1, g2)


@lru_cache(maxsize=1)
def signed_rows(count: int) -> tuple[Rows, Rows, Rows]:
    """Distinct rows. The CPU would be slow to sign so many, so it only checks a spread of them."""
    columns = pairwarp.testing.sample(count, SCHEME, device="cuda", layout="thread")
    stride = -(-count // ROWS_CHECKED_ON_CPU)
    if not pairwarp.Verifier(SCHEME, device="cpu").verify(*(rows[::stride] for rows in columns)):
        raise ArithmeticError("the CPU refuses signatures that the GPU made")
    return columns


class Pairing:
    """Engine.pairing with no subgroup checks. Every value is compared with the CPU's."""

    def __init__(self, layout: str) -> None:
        self._engine = pairwarp.Engine(CURVE, encoding="affine", device="cuda", layout=layout)

    def seconds(self, count: int) -> float:
        *pairs, expected = known_pairings()
        g1, g2 = (np.resize(points, (count, points.shape[1])) for points in pairs)
        start = time.perf_counter()
        values = self._engine.pairing(g1, g2, validate=False)
        seconds = time.perf_counter() - start
        for first in range(0, count, DISTINCT_PAIRS):
            if not np.array_equal(values[first:][:DISTINCT_PAIRS], expected[: count - first]):
                raise ArithmeticError("the GPU's pairings are not the CPU's")
        return seconds

    def warm_up(self, count: int) -> None:
        self.seconds(count)


class Verification:
    """Verifier.verify on valid rows. The warm-up has one bad row, which must be found."""

    def __init__(self, layout: str) -> None:
        self._verifier = pairwarp.Verifier(SCHEME, device="cuda", layout=layout)

    def seconds(self, count: int) -> float:
        columns = signed_rows(count)
        start = time.perf_counter()
        result = self._verifier.verify(*columns)
        seconds = time.perf_counter() - start
        if not result.all_valid:
            raise ArithmeticError("the GPU refuses valid signatures")
        return seconds

    def warm_up(self, count: int) -> None:
        pubkeys, messages, signatures = signed_rows(count)
        altered, bad_row = messages.copy(), 2 * count // 3
        altered[bad_row, 0] ^= 1
        found = self._verifier.verify(pubkeys, altered, signatures).invalid_indices
        if found.tolist() != [bad_row]:
            raise ArithmeticError(f"row {bad_row} is the bad one, but the GPU names {found}")


WORKLOADS: dict[str, type[Pairing | Verification]] = {"pairing": Pairing, "verify": Verification}
