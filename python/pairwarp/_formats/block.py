"""Rows as a reader hands them over."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from operator import length_hint
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .cells import Cells, Flaw

Row: TypeAlias = tuple[int | None, list[str | Flaw] | str]
"""A row's line, and its cells of text or else the reason why it has none."""

_BLOCK_ROWS = 2**11
_BLOCK_BYTES = 2**20


@dataclass(frozen=True)
class Block:
    """Consecutive rows of a table.

    Attributes:
        lines: where each row starts in its file, if the format says.
        faults: why a row could not be read at all, by its index. Such a row's cells are missing.
    """

    columns: Sequence[Cells]
    lines: NDArray[np.int64] | None = None
    faults: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def joined(cls, blocks: Sequence["Block"]) -> "Block":
        columns = zip(*(block.columns for block in blocks), strict=True)
        lines = [block.lines for block in blocks if block.lines is not None]
        starts = accumulate(map(len, blocks), initial=0)
        faults = {
            start + row: fault
            for block, start in zip(blocks, starts, strict=False)
            for row, fault in block.faults.items()
        }
        whole = np.concatenate(lines) if lines else None
        return cls(list(map(Cells.joined, columns)), whole, faults)

    def size(self) -> int:
        """The bytes in all cells."""
        return sum(len(cells.data) for cells in self.columns)

    def __len__(self) -> int:
        return len(self.columns[0])

    def __getitem__(self, rows: slice) -> "Block":
        start, stop, _ = rows.indices(len(self))
        if (start, stop) == (0, len(self)):
            return self
        return Block(
            [cells[rows] for cells in self.columns],
            None if self.lines is None else self.lines[rows],
            {row - start: fault for row, fault in self.faults.items() if start <= row < stop},
        )


def gathered(rows: Iterable[Row], width: int) -> Iterator[Block]:
    """Rows of `width` cells, turned into columns a few at a time."""
    held: list[Row] = []
    size = 0
    for row in rows:
        held.append(row)
        size += sum(map(length_hint, row[1]))  # A Flaw has no length.
        if len(held) >= _BLOCK_ROWS or size >= _BLOCK_BYTES:
            yield _transposed(held, width)
            held, size = [], 0
    if held:
        yield _transposed(held, width)


def _transposed(rows: Sequence[Row], width: int) -> Block:
    lines, contents = zip(*rows, strict=True)
    faults = {i: row for i, row in enumerate(contents) if isinstance(row, str)}
    cells = ([Flaw.MISSING] * width if isinstance(row, str) else row for row in contents)
    columns = [Cells.of_text(column) for column in zip(*cells, strict=True)]
    return Block(columns, None if lines[0] is None else np.array(lines, np.int64), faults)
