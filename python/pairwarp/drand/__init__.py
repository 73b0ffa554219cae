"""The beacons of drand's randomness networks."""

import functools
from collections.abc import Iterable, Mapping

from .._options import DeviceIds, Progress
from .._records import Batch, verified_batches
from .._result import Finding, Result, Status, amended, joined
from .._verifier import Verifier
from ._beacon import Beacon, BeaconReader, digests
from ._chains import read_chain

__all__ = ["verify_beacons"]


def verify_beacons(
    chain: str | Mapping[str, object],
    beacons: Iterable[Mapping[str, object]],
    *,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Checks each beacon's signature, its `randomness`, and its link to the round before.

    `chain` is "mainnet", "quicknet", "evmnet", or its info from drand; a ValueError if its key
    or scheme cannot be used. Beacons may come in any order, with gaps and repeats. A signed beacon
    that contradicts itself or a valid one is INCONSISTENT, and an invalid beacon changes no other's
    verdict. Filecoin's entries, {"Round", "Data"}, are beacons too; on a chained scheme they must
    be in order, since each needs the one before. The options are those of `Verifier`.
    """
    scheme, key = read_chain(chain)
    verifier = Verifier(
        scheme.suite,
        dst=scheme.dst,
        security_bits=security_bits,
        device=device,
        layout=layout,
        threads=threads,
        max_memory=max_memory,
    )
    reader = BeaconReader(key, scheme.chained)
    digest = functools.partial(digests, uses_keccak=scheme.uses_keccak)
    batches = verified_batches(verifier, beacons, reader.read, progress, digest)
    result = joined([_judged(batch) for batch in batches])
    return amended(result, reader.links.broken(result.valid))


def _judged(batch: Batch[Beacon]) -> Result:
    wrong = Finding(Status.INCONSISTENT, "randomness: not the SHA-256 of the signature")
    findings = {i: wrong for i, beacon in batch.signed.items() if beacon.wrong_randomness}
    cause = "previous_signature was taken from the entry before, so the fault may be there"
    causes = {i: cause for i, beacon in batch.mismatched.items() if beacon.borrowed_previous}
    return amended(batch.result, findings | batch.with_causes(causes))
