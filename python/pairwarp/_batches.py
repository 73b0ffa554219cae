"""Decodes a table, whatever its format, into batches of bounded size, and verifies them."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from ._causes import likely_causes
from ._formats.block import Block
from ._formats.cells import Cells, Flaw
from ._formats.decoding import decoded
from ._formats.parallel import in_order
from ._job import Job
from ._options import Progress
from ._result import Argument, Finding, Result, Status, amended, explained
from ._verifier import Verifier

MAX_MESSAGE = 2**23

_BYTES_PER_ROW = 2**9  # With the limit on a batch's rows, this sets the one on its bytes.
_PROBLEMS = {
    Flaw.MISSING: (Status.BAD_ENCODING, "missing"),
    Flaw.UNDECODABLE: (Status.BAD_ENCODING, "not {}"),
    Flaw.TOO_LONG: (Status.BAD_LENGTH, f"longer than the limit of {MAX_MESSAGE:,} bytes"),
}


class Check(NamedTuple):
    """What is asked of each row.

    Attributes:
        encodings: how each column is written where it is text, in the order of the arguments.
    """

    encodings: Mapping[Argument, str]

    @classmethod
    def of_signatures(cls, points: str, messages: str) -> "Check":
        return cls(
            {Argument.PUBKEY: points, Argument.MESSAGE: messages, Argument.SIGNATURE: points}
        )

    @classmethod
    def of_possession(cls, points: str) -> "Check":
        return cls({Argument.PUBKEY: points, Argument.PROOF: points})

    def decode(self, block: Block) -> Block:
        columns = map(decoded, block.columns, self.encodings.values())
        return Block(list(map(_within_limit, columns)), block.lines, block.faults)

    def verify(self, verifier: Verifier, batch: Block, progress: Progress = None) -> Result:
        """The verdicts of decoded rows. Where a flaw is a row's first fault, they say which."""
        call = verifier.pop_verify if Argument.PROOF in self.encodings else verifier.verify
        columns: list[Any] = [cells.as_column() for cells in batch.columns]
        result = explained(call(*columns, progress=progress), self._flaws(batch))
        return amended(result, likely_causes(verifier, batch, list(self.encodings), result))

    def _flaws(self, batch: Block) -> dict[tuple[int, Argument], Finding]:
        findings = {}
        for (argument, encoding), cells in zip(self.encodings.items(), batch.columns, strict=True):
            for flaw, (status, problem) in _PROBLEMS.items():
                finding = Finding(status, f"{argument.name.lower()}: {problem.format(encoding)}")
                for row in np.flatnonzero(cells.flaws == flaw.value).tolist():
                    findings[row, argument] = finding
        for row, fault in batch.faults.items():  # All its cells are missing: the first is at fault.
            findings[row, Argument.PUBKEY] = Finding(Status.BAD_ENCODING, fault)
        return findings


def batches(
    blocks: Iterable[Block], check: Check, job: Job[Verifier], threads: int = 1
) -> Iterator[Block]:
    """Decoded batches of the job's size. One ends early with the block that fills its bytes."""
    held: list[Block] = []
    count, size, rows = 0, 0, job.batch_rows
    for block in in_order(check.decode, blocks, threads):
        taken = 0
        while taken < len(block):
            held.append(piece := block[taken : taken + rows - count])
            taken, count, size = taken + len(piece), count + len(piece), size + piece.size()
            if count == rows or size >= rows * _BYTES_PER_ROW:
                batch, held, count, size = Block.joined(held), [], 0, 0
                yield batch
                rows = job.batch_rows
    if held:
        yield Block.joined(held)


def _within_limit(cells: Cells) -> Cells:
    if len(cells.data) <= MAX_MESSAGE:
        return cells
    flaws = np.where(cells.lengths() > MAX_MESSAGE, np.uint8(Flaw.TOO_LONG), cells.flaws)
    return dataclasses.replace(cells, flaws=flaws)
