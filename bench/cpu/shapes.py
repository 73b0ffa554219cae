"""Batches with a structure that pairwarp can use, or that defeats one of its shortcuts.

Their secrets are known, so they are made from multiples of points.
"""

import random
from collections.abc import Sequence
from functools import partial

import numpy as np
import pairwarp
from pairwarp._cli.commands.bench.workloads import Place, Timed, signed_rows, timed, timed_verdicts
from pairwarp._columns import ByteArray

TAG = b"BLS_SIG_BLS12381G%d_XMD:SHA-256_SSWU_RO_POP_"
SHORTEST_CHUNK = 1024  # of any CPU path
NON_MEMBER = b"\x80" + bytes(94) + b"\2"  # the twist's point with x = 2


def _secrets(count: int) -> list[int]:
    generator = random.Random(0)
    return [generator.getrandbits(254) for _ in range(count)]


def _messages(count: int) -> list[bytes]:
    generator = random.Random(1)
    return [generator.randbytes(32) for _ in range(count)]


def _pubkeys(variant: str, secrets: Sequence[int]) -> ByteArray:
    engine = pairwarp.Engine("bls12-381", device="cpu")
    return engine.g1_mul(secrets) if variant == "min-pk" else engine.g2_mul(secrets)


def _sign(variant: str, secrets: Sequence[int], messages: Sequence[bytes]) -> ByteArray:
    engine = pairwarp.Engine("bls12-381", device="cpu")
    if variant == "min-pk":
        return engine.g2_mul(secrets, engine.hash_to_g2(messages, TAG % 2))
    return engine.g1_mul(secrets, engine.hash_to_g1(messages, TAG % 1))


def _verification(
    place: Place, variant: str, secrets: Sequence[int], messages: Sequence[bytes]
) -> Timed:
    """Every column is written out in full, so the verifier must find what the rows share."""
    columns = _pubkeys(variant, secrets), messages, _sign(variant, secrets, messages)
    return timed_verdicts(partial(place.verifier(f"{variant}-pop").verify, *columns), len(secrets))


def one_key(place: Place, variant: str, rows: int) -> Timed:
    return _verification(place, variant, _secrets(1) * rows, _messages(rows))


def one_message(place: Place, variant: str, rows: int) -> Timed:
    return _verification(place, variant, _secrets(rows), _messages(1) * rows)


def non_members(place: Place, rows: int) -> Timed:
    """Every chunk of min-pk rows has a signature outside G2, so its test on sums is in vain."""
    pubkeys, messages, signatures = signed_rows(rows, "min-pk-pop", place.device)
    signatures, statuses = signatures.copy(), np.full(rows, pairwarp.Status.VALID)
    signatures[::SHORTEST_CHUNK] = list(NON_MEMBER)
    statuses[::SHORTEST_CHUNK] = pairwarp.Status.NOT_IN_SUBGROUP
    return timed(
        partial(place.verifier("min-pk-pop").verify, pubkeys, messages, signatures),
        lambda result: np.array_equal(result.status, statuses),
        "the verdicts are wrong",
    )


def aggregates(place: Place, rows: int, width: int, registry: int) -> Timed:
    """Each row has its own message, and `width` random indices into `registry` loaded keys."""
    secrets, messages = _secrets(registry), _messages(rows)
    indices = np.random.default_rng(0).integers(registry, size=(rows, width))
    sums = [sum(secrets[i] for i in row) for row in indices.tolist()]
    signatures = _sign("min-pk", sums, messages)
    lists = pairwarp.Ragged(indices.ravel(), width * np.arange(rows + 1))
    verifier = place.verifier("min-pk-pop")
    keys = verifier.load_keys(_pubkeys("min-pk", secrets))
    verify = partial(verifier.fast_aggregate_verify, lists, messages, signatures, keys=keys)
    return timed_verdicts(verify, rows)
