"""The calls that are timed, each with a check of its result."""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeVar

import numpy as np

from .... import testing
from ...._columns import ByteArray
from ...._engine import Engine
from ...._errors import PairwarpError
from ...._result import Result
from ...._verifier import Verifier

SIGNATURE_CURVE = "bls12-381"
DISTINCT_PAIRS = 251  # a prime, so that no lane always has the same one
_ROWS_CHECKED_ON_CPU = 32

_Value = TypeVar("_Value")

Timed = Callable[[], float]
"""Does some work once, checks it, and returns the seconds that the work alone took."""


class WrongResultError(PairwarpError):
    """A timed call gave the wrong answer, so its time means nothing."""


class Place(NamedTuple):
    """Where a workload runs."""

    device: str  # several GPUs are joined with commas
    layout: str = "auto"
    threads: int | None = None

    def engine(self, curve: str) -> Engine:
        devices = self.device.split(",")
        return Engine(
            curve, encoding="affine", device=devices, layout=self.layout, threads=self.threads
        )

    def verifier(self, scheme: str) -> Verifier:
        devices = self.device.split(",")
        return Verifier(scheme, device=devices, layout=self.layout, threads=self.threads)


def timed(call: Callable[[], _Value], is_right: Callable[[_Value], bool], fault: str) -> Timed:
    """`fault` says what went wrong if the value of `call` is not right."""

    def seconds() -> float:
        start = time.perf_counter()
        value = call()
        elapsed = time.perf_counter() - start
        if not is_right(value):
            raise WrongResultError(fault)
        return elapsed

    return seconds


def timed_verdicts(call: Callable[[], Result], rows: int, bad: range = range(0)) -> Timed:
    """A call that must find the rows `bad` invalid, and the rest of `rows` valid."""
    return timed(
        call,
        lambda result: len(result) == rows and result.invalid_indices.tolist() == list(bad),
        "the verdicts are wrong",
    )


@cache
def random_pairs(curve: str, count: int) -> tuple[ByteArray, ByteArray]:
    """Seeded points of G1 and G2 in the affine encoding, made on the CPU."""
    engine, (left, right) = Place("cpu").engine(curve), _scalars(curve, count)
    return engine.g1_mul(left), engine.g2_mul(right)


def _scalars(curve: str, count: int) -> tuple[list[int], list[int]]:
    order, generator = Place("cpu").engine(curve).order, random.Random(0)
    scalars = [generator.randrange(1, order) for _ in range(2 * count)]
    return scalars[:count], scalars[count:]


@cache
def _known_pairings(curve: str, count: int) -> ByteArray:
    """The pairings of random_pairs, as e(abP, Q): so the CPU is not just compared with itself."""
    engine = Place("cpu").engine(curve)
    products = [a * b for a, b in zip(*_scalars(curve, count), strict=True)]
    return engine.pairing(engine.g1_mul(products), engine.g2_mul([1]).tobytes())


class Pairings:
    """A whole pairing with no subgroup checks, or one of its halves. Every value is checked."""

    def __init__(self, part: str, curve: str, place: Place, distinct: int = DISTINCT_PAIRS) -> None:
        self._part = part
        self._engine = place.engine(curve)
        self._pairs = random_pairs(curve, distinct)
        self._expected = _known_pairings(curve, distinct)

    def prepare(self, count: int) -> Timed:
        engine, fault = self._engine, "the pairings are wrong"
        g1, g2 = (np.resize(points, (count, points.shape[1])) for points in self._pairs)
        loops = partial(engine.miller_loop, g1, g2, validate=False)
        if self._part == "miller-loop":
            return timed(loops, lambda f: self._are_right(engine.final_exponentiation(f)), fault)
        if self._part == "final-exponentiation":
            return timed(partial(engine.final_exponentiation, loops()), self._are_right, fault)
        return timed(partial(engine.pairing, g1, g2, validate=False), self._are_right, fault)

    def warm_up(self, count: int) -> None:
        self.prepare(count)()

    def _are_right(self, values: ByteArray) -> bool:
        period = len(self._expected)
        return all(
            np.array_equal(values[first : first + period], self._expected[: len(values) - first])
            for first in range(0, len(values), period)
        )


@lru_cache(maxsize=4)
def signed_rows(count: int, scheme: str, device: str) -> tuple[ByteArray, ByteArray, ByteArray]:
    """Distinct keys and messages. The CPU would be slow to sign for a GPU, so it checks a few."""
    columns = testing.sample(count, scheme, device=device.split(","), layout="thread")
    stride = -(-count // _ROWS_CHECKED_ON_CPU)
    if not Verifier(scheme, device="cpu").verify(*(rows[::stride] for rows in columns)):
        raise WrongResultError(f"the CPU refuses signatures that {device} made")
    return columns


class Verification:
    """Verifier.verify, from compressed bytes to verdicts."""

    def __init__(self, scheme: str, place: Place) -> None:
        self._verifier = place.verifier(scheme)
        self._device = place.device

    def prepare(self, count: int, bad: range = range(0)) -> Timed:
        pubkeys, messages, signatures = signed_rows(count, self._verifier.scheme, self._device)
        altered = messages.copy()
        altered[list(bad), 0] ^= 1
        verify = partial(self._verifier.verify, pubkeys, altered, signatures)
        return timed_verdicts(verify, count, bad)

    def warm_up(self, count: int) -> None:
        """With one bad row, which must be found."""
        row = 2 * count // 3
        self.prepare(count, range(row, row + 1))()


def cold_start(place: Place) -> float:
    """Seconds for a whole `pairwarp verify` process on one row, with the caches as they are."""
    row = ",".join(column.tobytes().hex() for column in signed_rows(1, "min-pk-pop", "cpu"))
    command = [sys.executable, "-m", "pairwarp", "verify", "-", "--scheme=min-pk-pop"]
    command += [f"--device={place.device}", f"--layout={place.layout}"]
    if place.threads is not None:
        command.append(f"--threads={place.threads}")
    start = time.perf_counter()
    process = subprocess.run(
        command, input=f"pubkey,message,signature\n{row}\n", capture_output=True, text=True
    )
    if process.returncode != 0:
        output = (process.stderr or process.stdout).strip()
        raise WrongResultError(f"a new process did not accept a valid row: {output}")
    return time.perf_counter() - start
