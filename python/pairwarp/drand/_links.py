"""The links between the beacons of a chained history."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from .._result import Finding, Status


class Links:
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
