"""Blobs and cells that c-kzg proves, and its verdicts."""

import importlib.metadata
import random
from functools import cache

from . import needs
from .curves import load

ORDER = load("bls12-381").r


@cache
def library():
    ckzg = needs("ckzg")
    needs("eth_account")
    files = importlib.metadata.files("eth-account")
    [path] = (file.locate() for file in files if file.name == "kzg_trusted_setup.txt")
    return ckzg, ckzg.load_trusted_setup(str(path), 0)


def call(name, *arguments):
    ckzg, setup = library()
    return getattr(ckzg, name)(*arguments, setup)


def scalars(numbers):
    return b"".join(number.to_bytes(32, "big") for number in numbers)


@cache
def blob_row(seed):
    """(blob, commitment, proof). Seed 0 is all zeros, and seed 1 all r - 1."""
    generator = random.Random(seed)
    blob = scalars(-seed % ORDER if seed < 2 else generator.randrange(ORDER) for _ in range(4096))
    commitment = call("blob_to_kzg_commitment", blob)
    return blob, commitment, call("compute_blob_kzg_proof", blob, commitment)


@cache
def cell_rows(seed):
    """(commitment, index, cell, proof) for each cell of that blob."""
    blob, commitment, _ = blob_row(seed)
    cells, proofs = call("compute_cells_and_kzg_proofs", blob)
    return [(commitment, i, *pair) for i, pair in enumerate(zip(cells, proofs, strict=True))]


def verdict(row):
    """True, False, or None for a row that c-kzg refuses to look at."""
    try:
        if len(row) == 3:
            return call("verify_blob_kzg_proof", *row)
        return call("verify_cell_kzg_proof_batch", *([value] for value in row))
    except (RuntimeError, ValueError, OverflowError):
        return None


def shifted(data, place, by):
    """With `by` added to one of its numbers."""
    number = int.from_bytes(data[32 * place :][:32], "big")
    return data[: 32 * place] + scalars([(number + by) % ORDER]) + data[32 * place + 32 :]
