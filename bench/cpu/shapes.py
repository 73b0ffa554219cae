"""Batches with a structure that pairwarp can use: shared keys, shared messages and aggregates.

Their secrets are known, so they are made from multiples of points.
"""

import random
from collections.abc import Sequence
from functools import partial

import numpy as np
import pairwarp
from pairwarp._cli.commands.bench.workloads import Place, Timed, timed_verdicts
from pairwarp._columns import ByteArray

SCHEME = "min-pk-pop"
TAG = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"


def _secrets(count: int) -> list[int]:
    generator = random.Random(0)
    return [generator.getrandbits(254) for _ in range(count)]


def _messages(count: int) -> list[bytes]:
    generator = random.Random(1)
    return [generator.randbytes(32) for _ in range(count)]


def _pubkeys(secrets: Sequence[int]) -> ByteArray:
    return pairwarp.Engine("bls12-381", device="cpu").g1_mul(secrets)


def _sign(secrets: Sequence[int], messages: Sequence[bytes]) -> ByteArray:
    engine = pairwarp.Engine("bls12-381", device="cpu")
    return engine.g2_mul(secrets, engine.hash_to_g2(messages, TAG))


def _verification(place: Place, secrets: Sequence[int], messages: Sequence[bytes]) -> Timed:
    """Every column is written out in full, so the verifier must find what the rows share."""
    columns = _pubkeys(secrets), messages, _sign(secrets, messages)
    return timed_verdicts(partial(place.verifier(SCHEME).verify, *columns), len(secrets))


def one_key(place: Place, rows: int) -> Timed:
    return _verification(place, _secrets(1) * rows, _messages(rows))


def one_message(place: Place, rows: int) -> Timed:
    return _verification(place, _secrets(rows), _messages(1) * rows)


def aggregates(place: Place, rows: int, width: int, registry: int) -> Timed:
    """Each row has its own message, and `width` random indices into `registry` loaded keys."""
    secrets, messages = _secrets(registry), _messages(rows)
    indices = np.random.default_rng(0).integers(registry, size=(rows, width))
    signatures = _sign([sum(secrets[i] for i in row) for row in indices.tolist()], messages)
    lists = pairwarp.Ragged(indices.ravel(), width * np.arange(rows + 1))
    verifier = place.verifier(SCHEME)
    keys = verifier.load_keys(_pubkeys(secrets))
    verify = partial(verifier.fast_aggregate_verify, lists, messages, signatures, keys=keys)
    return timed_verdicts(verify, rows)
