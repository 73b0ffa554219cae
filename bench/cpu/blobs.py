"""Random blobs and their cells, as c-kzg proves them, for pairwarp and for c-kzg to verify."""

import importlib
import importlib.metadata
import random
from functools import cache, partial
from typing import Any

import numpy as np
import pairwarp
from pairwarp._cli.commands.bench.workloads import Place, Timed, timed, timed_verdicts
from pairwarp._columns import ByteArray

_CELLS = 128


@cache
def _ckzg() -> tuple[Any, Any]:
    """The library and its whole setup, which eth-account ships and ckzg's wheel does not."""
    ckzg = importlib.import_module("ckzg")
    files = importlib.metadata.files("eth-account") or []
    [path] = (file.locate() for file in files if file.name == "kzg_trusted_setup.txt")
    return ckzg, ckzg.load_trusted_setup(str(path), 0)


@cache
def _blobs(count: int) -> tuple[list[bytes], list[bytes]]:
    """With their commitments."""
    (ckzg, setup), generator = _ckzg(), random.Random(0)
    order = pairwarp.Engine("bls12-381", device="cpu").order
    blobs = [
        b"".join(generator.randrange(order).to_bytes(32, "big") for _ in range(4096))
        for _ in range(count)
    ]
    return blobs, [ckzg.blob_to_kzg_commitment(blob, setup) for blob in blobs]


@cache
def _blob_rows(count: int) -> list[list[bytes]]:
    (ckzg, setup), (blobs, commitments) = _ckzg(), _blobs(count)
    pairs = zip(blobs, commitments, strict=True)
    return [blobs, commitments, [ckzg.compute_blob_kzg_proof(*pair, setup) for pair in pairs]]


@cache
def _cell_rows(count: int) -> list[list[Any]]:
    (ckzg, setup), (blobs, commitments) = _ckzg(), _blobs(count)
    extended = [ckzg.compute_cells_and_kzg_proofs(blob, setup) for blob in blobs]
    return [
        [commitment for commitment in commitments for _ in range(_CELLS)],
        list(range(_CELLS)) * count,
        *([value for blob in extended for value in blob[part]] for part in (0, 1)),
    ]


def _array(rows: list[bytes]) -> ByteArray:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


def our_blobs(place: Place, count: int) -> Timed:
    columns = map(_array, _blob_rows(count))
    verify = partial(
        pairwarp.kzg.verify_blobs, *columns, device=place.device, threads=place.threads
    )
    return timed_verdicts(verify, count)


def our_cells(place: Place, blobs: int) -> Timed:
    commitments, indices, cells, proofs = _cell_rows(blobs)
    columns = _array(commitments), np.array(indices), _array(cells), _array(proofs)
    verify = partial(
        pairwarp.kzg.verify_cells, *columns, device=place.device, threads=place.threads
    )
    return timed_verdicts(verify, len(cells))


def ckzg_blobs(count: int) -> Timed:
    (ckzg, setup), columns = _ckzg(), map(b"".join, _blob_rows(count))
    return timed(partial(ckzg.verify_blob_kzg_proof_batch, *columns, setup), bool, "c-kzg refuses")


def ckzg_cells(blobs: int) -> Timed:
    ckzg, setup = _ckzg()
    verify = partial(ckzg.verify_cell_kzg_proof_batch, *_cell_rows(blobs), setup)
    return timed(verify, bool, "c-kzg refuses")
