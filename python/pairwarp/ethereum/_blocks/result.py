"""Verdicts on the signatures of blocks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..._result import Result, joined


class BlockResult(Result):
    """A Result with a row for each signature.

    Attributes:
        slot: of the block that holds it.
        kind: "proposer", "randao", "attestation", "sync", "exit", "bls_change",
            "proposer_slashing" or "attester_slashing".
    """

    __module__ = "pairwarp.ethereum"

    def __init__(
        self, rows: Result, slot: NDArray[np.uint64], kind: NDArray[np.object_], /
    ) -> None:
        vars(self).update(vars(rows))
        self.slot, self.kind = slot, kind


def joined_blocks(parts: Sequence[BlockResult]) -> BlockResult:
    """The rows of one or more results, in order."""
    slots, kinds = [part.slot for part in parts], [part.kind for part in parts]
    return BlockResult(joined(parts), np.concatenate(slots), np.concatenate(kinds))
