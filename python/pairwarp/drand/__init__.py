"""The beacons of drand's randomness networks."""

import hashlib
from collections.abc import Iterable, Mapping
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from .._formats.fields import Fields
from .._options import DeviceIds, Progress
from .._records import Row, verify_records
from .._result import Finding, Result, Status, amended
from .._verifier import Verifier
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

    `chain` is "mainnet", "quicknet", or a chain's info as drand serves it; a ValueError if its key
    or scheme cannot be used. Beacons may come in any order, with gaps and repeats. A signed beacon
    that contradicts itself or a valid one is INCONSISTENT, and an invalid beacon changes no other's
    verdict. The options are those of `Verifier`.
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
    links = _Links()

    def read(fields: Fields, row: Row) -> None:
        row.pubkey = key
        number = fields.uint64("round")
        previous = fields.octets("previous_signature") if scheme.chained else b""
        row.message = _sha256(previous + number.to_bytes(8, "big"))
        row.signature = fields.octets("signature")
        randomness = _sha256(row.signature)
        if "randomness" in fields and fields.octets("randomness", 32) != randomness:
            row.contradiction = "randomness: not the SHA-256 of the signature"
        if scheme.chained:
            links.add(row.index, number, _sha256(previous), randomness)

    result = verify_records(verifier, beacons, read, progress)
    return amended(result, links.broken(result.valid))


class _Links:
    """What a chained history keeps of each beacon. A signature is known by its hash."""

    _LINK = np.dtype([("row", ">u8"), ("round", ">u8"), ("previous", "V32"), ("own", "V32")])

    def __init__(self) -> None:
        self._packed = bytearray()

    def add(self, row: int, number: int, previous: bytes, own: bytes) -> None:
        self._packed += row.to_bytes(8, "big") + number.to_bytes(8, "big") + previous + own

    def broken(self, valid: NDArray[np.bool_]) -> dict[int, Finding]:
        """The rows among the `valid` that show that the chain's key has signed a fork.

        Rounds are judged in ascending order, each against what is left standing of the one before.
        """
        links = np.frombuffer(self._packed, self._LINK)
        order = np.argsort(links["round"], kind="stable")
        in_order = (links[i].item() for i in order[valid[links["row"]][order]])
        reasons: dict[int, str] = {}
        tip_round, tip = None, None
        for number, beacons in groupby(in_order, key=lambda link: link[1]):
            standing = {}
            for row, _, previous, own in beacons:
                if tip_round == number - 1 and previous != tip:
                    reasons[row] = f"previous_signature: not the signature of round {tip_round}"
                else:
                    standing[row] = own
            signatures = set(standing.values())
            if len(signatures) == 1:
                tip_round, tip = number, signatures.pop()
            else:
                reason = f"signature: the key has signed different beacons for round {number}"
                reasons.update(dict.fromkeys(standing, reason))
        return {row: Finding(Status.INCONSISTENT, reason) for row, reason in reasons.items()}


def _sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
