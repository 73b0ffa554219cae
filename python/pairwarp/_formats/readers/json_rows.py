"""Reads rows that are JSON objects."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..block import Block, gathered
from ..cells import Flaw
from ..json_keys import Keys, member
from ..json_records import JsonLines, Record, find_records, line_records
from ..lines import Chunk
from ..parallel import in_order
from ..source import Source
from .json_grid import parse_grid
from .reader import Part, Reader, Request


class JsonReader(Reader):
    """A number keeps its spelling, because 12e4 is also hex."""

    def __init__(self, source: Source, request: Request) -> None:
        super().__init__(source, request)
        self._keys = Keys(request.names)
        self._records = find_records(source, self._keys, number=str)

    def blocks(self, part: Part | None = None) -> Iterator[Block]:
        if not isinstance(self._records, JsonLines):
            yield from self._gathered(self._records)
            return
        for chunk, block in in_order(self._attempt, self._records.chunks, self.request.threads):
            if block is None:
                yield from self._gathered(line_records(chunk, self._keys, number=str))
            else:
                yield block

    def _attempt(self, chunk: Chunk) -> tuple[Chunk, Block | None]:
        """Tries the chunk as a grid, whose model is its first row if that is a plain one."""
        model = next((value for _, value, _ in line_records(chunk, self._keys)), None) or {}
        found = self._keys.find(model)
        if any(len(paths) != 1 for paths in found):
            return chunk, None
        return chunk, parse_grid(chunk, model, [path for [path] in found])

    def _gathered(self, records: Iterable[Record]) -> Iterator[Block]:
        rows = ((line, fault or self._cells(value)) for line, value, fault in records)
        return gathered(rows, len(self.request.names))

    def _cells(self, record: dict[str, Any]) -> list[str | Flaw] | str:
        cells: list[str | Flaw] = []
        for paths in self._keys.find(record):
            value = member(record, paths[0]) if paths else None
            # Another program might read the spelling that we did not verify.
            if len(paths) > 1 and any(member(record, path) != value for path in paths):
                return f"several keys could be {self._keys.wanted[len(cells)]!r}"
            if not isinstance(value, str):
                value = Flaw.MISSING if value is None else Flaw.UNDECODABLE
            cells.append(value)
        return cells
