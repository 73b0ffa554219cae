"""Names the usual mistakes behind the invalid rows of a table. No row changes its status."""

from collections.abc import Sequence

import numpy as np

from ._formats.block import Block
from ._result import Argument, Finding, Result, Status, culprit
from ._verifier import Verifier

_G1_BYTES, _G2_BYTES = 48, 96  # Compressed.
_COMPRESSED_FLAG = 0x80


def likely_causes(
    verifier: Verifier, batch: Block, arguments: Sequence[Argument], result: Result
) -> dict[int, Finding]:
    """A better reason for some rows of `result`. The batch has a column for each argument."""
    if verifier.curve != "bls12-381":
        return {}
    causes = _uncompressed_points(verifier, batch, arguments, result)
    if Argument.SIGNATURE in arguments and verifier.scheme.endswith("-pop"):
        causes |= _proofs_of_possession(verifier, batch, result)
    return causes


def _uncompressed_points(
    verifier: Verifier, batch: Block, arguments: Sequence[Argument], result: Result
) -> dict[int, Finding]:
    causes = {}
    for row in np.flatnonzero(result.status == Status.BAD_LENGTH.value).tolist():
        if (argument := culprit(result, row)) == Argument.MESSAGE:
            continue
        point = batch.columns[arguments.index(argument)].cell(row)
        is_in_g1 = (argument == Argument.PUBKEY) == verifier.scheme.startswith("min-pk")
        if len(point) == 2 * (_G1_BYTES if is_in_g1 else _G2_BYTES) and point[0] < _COMPRESSED_FLAG:
            reason = f"{argument.name.lower()}: an uncompressed point; see --allow-uncompressed"
            causes[row] = Finding(Status.BAD_LENGTH, reason)
    return causes


def _proofs_of_possession(verifier: Verifier, batch: Block, result: Result) -> dict[int, Finding]:
    """Tries only the rows whose message is their key or nothing, so that forgeries cost no more."""
    keys, messages, signatures = batch.columns
    mismatches = np.flatnonzero(result.status == Status.MISMATCH.value).tolist()
    rows = [row for row in mismatches if messages.cell(row) in (b"", keys.cell(row))]
    if not rows:
        return {}
    proofs = verifier.pop_verify(map(keys.cell, rows), map(signatures.cell, rows))
    reason = "signature: this is the key's proof of possession; see `pairwarp possession`"
    return {rows[i]: Finding(Status.MISMATCH, reason) for i in np.flatnonzero(proofs.valid)}
