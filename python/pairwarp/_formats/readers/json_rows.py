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
        for chunk, block in in_order(self._attempt, self._records.chunks, self._request.threads):
            if block is None:
                yield from self._gathered(line_records(chunk, self._keys, number=str))
            else:
                yield block

    def _attempt(self, chunk: Chunk) -> tuple[Chunk, Block | None]:
        """Tries the chunk as a grid, whose model is its first row if that is a plain one."""
        _, model, _ = next(line_records(chunk, self._keys), (None, None, None))
        found = self._keys.find(model)
        if model is None or any(len(paths) != 1 for paths in found):
            return chunk, None
        return chunk, parse_grid(chunk, model, [path for [path] in found])

    def _gathered(self, records: Iterable[Record]) -> Iterator[Block]:
        rows = ((line, fault or self._cells(value)) for line, value, fault in records)
        return gathered(rows, len(self._request.names))

    def _cells(self, record: dict[str, Any]) -> list[bytes | Flaw] | str:
        cells = []
        for name, paths in zip(self._keys.wanted, self._keys.find(record), strict=True):
            first, *others = [_cell(member(record, path)) for path in paths] or [Flaw.MISSING]
            # Another program might read the spelling that we did not verify.
            if others and any(other != first for other in others):
                return f"several keys could be {name!r}"
            cells.append(first)
        return cells


def _cell(value: Any) -> bytes | Flaw:
    if isinstance(value, str):
        return value.encode(errors="surrogatepass")  # No encoding decodes a lone surrogate.
    return Flaw.MISSING if value is None else Flaw.UNDECODABLE
