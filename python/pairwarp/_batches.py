"""Decodes the cells of a table, whatever its format, into batches of bounded size to verify."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ._formats.block import ARGUMENTS, Block
from ._formats.text import DECODERS, decode_clean
from ._options import Progress
from ._result import Argument, Finding, Result, Status, explained
from ._verifier import Verifier

MAX_MESSAGE = 2**23

_BATCH_ROWS = 2**15
_BATCH_BYTES = 2**24
_EXAMPLES = 8
_BYTES = (bytes, bytearray, memoryview)


@dataclass
class Batch:
    """Decoded rows. A cell that could not be read is None, which no verifier finds valid.

    Attributes:
        examples: the cells of the first few whole rows, as they were read.
    """

    message_encoding: str
    lines: list[int | None] = field(default_factory=list)
    examples: list[tuple[Any, ...]] = field(default_factory=list)
    size: int = 0
    _columns: list[list[bytes | None]] = field(default_factory=lambda: [[] for _ in ARGUMENTS])
    _nulls: dict[tuple[int, Argument], Finding] = field(default_factory=dict)

    def extend(self, block: Block) -> None:
        for i, fault in block.faults.items():  # All their cells are null, so the first is at fault.
            self._nulls[len(self.lines) + i, Argument.PUBKEY] = Finding(Status.BAD_ENCODING, fault)
        for name, column, cells in zip(ARGUMENTS, self._columns, block.columns, strict=True):
            column += self._decode(name, cells)
        self.lines += block.lines
        whole = (
            row for i, row in enumerate(zip(*block.columns, strict=True)) if i not in block.faults
        )
        self.examples += islice(whole, _EXAMPLES - len(self.examples))

    def verify(self, verifier: Verifier, progress: Progress = None) -> Result:
        """The verdicts. Where a cell that is None is a row's first fault, they say why it is."""
        pubkeys, messages, signatures = self._columns
        result = verifier.verify(pubkeys, messages, signatures, progress=progress)
        return explained(result, self._nulls)

    def _decode(self, name: str, cells: Sequence[Any]) -> Sequence[bytes | None]:
        encoding = self.message_encoding if name == "message" else "hex"
        values = decode_clean(cells, encoding)
        if values is None or max(map(len, values), default=0) > MAX_MESSAGE:
            rows = enumerate(cells, start=len(self.lines))
            values = [self._decode_cell(row, name, cell, encoding) for row, cell in rows]
        self.size += sum(map(len, filter(None, values)))
        return values

    def _decode_cell(self, row: int, name: str, cell: object, encoding: str) -> bytes | None:
        try:
            value = DECODERS[encoding](cell) if isinstance(cell, str) else cell
        except ValueError:
            value = cell
        if not isinstance(value, _BYTES):
            status, problem = Status.BAD_ENCODING, "missing" if cell is None else f"not {encoding}"
        elif len(value) > MAX_MESSAGE:
            status, problem = Status.BAD_LENGTH, f"longer than the limit of {MAX_MESSAGE:,} bytes"
        else:
            return bytes(value)
        self._nulls.setdefault((row, Argument[name.upper()]), Finding(status, f"{name}: {problem}"))
        return None


def batches(blocks: Iterable[Block], message_encoding: str) -> Iterator[Batch]:
    batch = Batch(message_encoding)
    for block in blocks:
        batch.extend(block)
        if len(batch.lines) >= _BATCH_ROWS or batch.size >= _BATCH_BYTES:
            yield batch
            batch = Batch(message_encoding)
    if batch.lines:
        yield batch
