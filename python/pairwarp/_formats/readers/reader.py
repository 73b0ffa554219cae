"""What the readers of all formats have in common."""

import abc
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from ..block import ARGUMENTS, Block
from ..source import Source

Record: TypeAlias = tuple[int | None, Sequence[Any] | str]
"""A row's line, and its cells or else the reason why it has none."""


class Part(NamedTuple):
    """A run of a file's lines or rows, from `start` up to `stop`, to be read on its own."""

    start: int
    stop: int
    offset: int = 0  # In bytes, of a run of lines.


class Reader(abc.ABC):
    """Reads one source, once: through `blocks`, or through `parts`.

    Attributes:
        remark: something about the file that its owner should be told.
    """

    remark: str | None = None

    def __init__(self, source: Source) -> None:
        self._source = source

    @abc.abstractmethod
    def blocks(self, part: Part | None = None) -> Iterator[Block]:
        """Every row of the file, or of a part that another reader of the same file has named."""

    def parts(self, size: int) -> Sequence[Part | None]:
        """Parts of about `size` bytes, which together give exactly the rows of the whole file."""
        return [None]

    def fraction_read(self) -> float | None:
        return self._source.fraction_read()


def as_block(records: Sequence[Record]) -> Block:
    """Turns at least one row into columns."""
    lines, rows = zip(*records, strict=True)
    faults = {i: row for i, row in enumerate(rows) if isinstance(row, str)}
    if faults:
        rows = tuple([None] * len(ARGUMENTS) if isinstance(row, str) else row for row in rows)
    return Block(lines, list(zip(*rows, strict=True)), faults)
