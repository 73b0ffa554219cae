"""The workloads that rest on multi-scalar multiplication: one large sum, blobs and cells."""

import random
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from .... import kzg
from ...._columns import ByteArray
from ...._engine import Engine
from ...._result import Result
from .workloads import Place, Timed, timed, timed_verdicts

_DISTINCT_POINTS = 2**16
_DISTINCT_BLOBS = 16
_BLOB_VALUES, _CELL_VALUES, _CELLS = 4096, 64, 128

# [tau^k] times G1's generator, from Ethereum's ceremony. They commit to a + b X + c X^64.
_TAU = "ad3eb50121139aa34db1d545093ac9374ab7bca2c0f3bf28e27c8dcd8fc7cb42d25926fc0c97b336e9f0fb35e5a04c81"  # noqa: E501
_TAU_64 = "a9ef67304dc297ab5af778cf8afa849eeac27db4b6978963e97b95ef7a8d3264d0d07775f728c298a2b6daed2ecf5053"  # noqa: E501


@cache
def _known_points(curve: str, count: int) -> tuple[list[int], ByteArray]:
    """Points of G1 with their logarithms. Each is the sum of two of a few, which is quick."""
    engine, side = Place("cpu").engine(curve), 2 ** -(-(count - 1).bit_length() // 2)
    generator = random.Random(0)
    few = [generator.randrange(engine.order) for _ in range(2 * side)]
    pairs = [(i % side, side + i // side) for i in range(count)]
    points = engine.g1_mul(few)[np.ravel(pairs)]
    sums = engine.g1_sum(points, np.arange(0, len(points) + 1, 2), validate=False)
    return [few[i] + few[j] for i, j in pairs], sums


def msm_input(curve: str, count: int) -> tuple[ByteArray, ByteArray, ByteArray]:
    """Scalars below r, affine points of G1, and their sum, as one multiple of the generator."""
    engine, generator = Place("cpu").engine(curve), random.Random(1)
    logarithms, points = _known_points(curve, min(count, _DISTINCT_POINTS))
    order, width = engine.order, -(-engine.order.bit_length() // 8)
    scalars = [generator.randrange(order) for _ in range(count)]
    total = sum(scalar * logarithms[i % len(logarithms)] for i, scalar in enumerate(scalars))
    packed = np.frombuffer(b"".join(scalar.to_bytes(width, "big") for scalar in scalars), np.uint8)
    tiled = np.resize(points, (count, points.shape[1]))
    return packed.reshape(count, width), tiled, engine.g1_mul([total])


class Msm:
    """Engine.g1_msm on one group of affine points, with no subgroup checks."""

    def __init__(self, curve: str, place: Place) -> None:
        self._engine = place.engine(curve)

    def prepare(self, count: int) -> Timed:
        scalars, points, total = msm_input(self._engine.curve, count)
        call = partial(self._engine.g1_msm, scalars, points, validate=False)
        return timed(call, partial(np.array_equal, total), "the sum is wrong")

    def warm_up(self, count: int) -> None:
        self.prepare(count)()


@cache
def _polynomials(values: int, has_degree_64: bool) -> list[ByteArray]:
    """For each of a few sparse polynomials: its commitment, its first values, and its proof.

    That proof is its top coefficient times the generator, for a blob of degree 1 whatever the
    challenge, and for any cell of degree 64.
    """
    engine, generator = Engine("bls12-381", device="cpu"), random.Random(0)
    order = engine.order
    root = pow(7, (order - 1) // (2 * _BLOB_VALUES), order)
    xs = [pow(root, int(f"{i:013b}"[::-1], 2), order) for i in range(values)]
    domain = [(x, pow(x, 64, order)) for x in xs]
    terms = [[generator.randrange(order) for _ in range(3)] for _ in range(_DISTINCT_BLOBS)]
    terms = [[a, b, c * has_degree_64] for a, b, c in terms]
    data = b"".join(
        ((a + b * x + c * x_64) % order).to_bytes(32, "big")
        for a, b, c in terms
        for x, x_64 in domain
    )
    bases = [engine.g1_mul([1]).tobytes(), bytes.fromhex(_TAU), bytes.fromhex(_TAU_64)]
    offsets = range(0, 3 * len(terms) + 1, 3)
    return [
        engine.g1_msm([n for term in terms for n in term], bases * len(terms), offsets),
        np.frombuffer(data, np.uint8).reshape(len(terms), -1),
        engine.g1_mul([c or b for _, b, c in terms]),
    ]


def _tiled(columns: Sequence[ByteArray], count: int) -> list[ByteArray]:
    return [np.resize(column, (count, column.shape[1])) for column in columns]


class Kzg:
    """kzg.verify_blobs, or kzg.verify_cells on whole extended blobs, from bytes to verdicts."""

    def __init__(self, place: Place, *, of_cells: bool) -> None:
        self._place, self._of_cells = place, of_cells

    def call(self, count: int, bad: range = range(0)) -> Callable[[], Result]:
        device, layout, threads = self._place
        if self._of_cells:
            commitments, data, proofs = _polynomials(_CELLS * _CELL_VALUES, True)
            cells = data.reshape(-1, 32 * _CELL_VALUES)
            commitments, data, proofs = _tiled(
                [commitments.repeat(_CELLS, 0), cells, proofs.repeat(_CELLS, 0)], count
            )
            verify = partial(kzg.verify_cells, commitments, np.arange(count) % _CELLS, data, proofs)
        else:
            commitments, data, proofs = _tiled(_polynomials(_BLOB_VALUES, False), count)
            verify = partial(kzg.verify_blobs, data, commitments, proofs)
        data[list(bad), -1] ^= 1
        return partial(verify, device=device.split(","), layout=layout, threads=threads)

    def prepare(self, count: int) -> Timed:
        return timed_verdicts(self.call(count), count)

    def warm_up(self, count: int) -> None:
        """With one bad row, which must be found."""
        bad = range(2 * count // 3, 2 * count // 3 + 1)
        timed_verdicts(self.call(count, bad), count, bad)()
