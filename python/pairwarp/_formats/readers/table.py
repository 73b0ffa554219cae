"""Reads delimited text, as people and spreadsheets really save it."""

import operator
import os
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from ..block import Block
from ..lines import Chunk, Lines, chunks, count_line_endings
from ..source import MAX_LINE, InputError, Source
from . import names
from .dialect import Dialect
from .reader import Part, Reader, Record, as_block

_DELIMITERS = ",;\t|"
_LINES_SEARCHED_FOR_HEADER = 100
_LINES_PUT_BACK = 2**18


class _Header(NamedTuple):
    dialect: Dialect
    names: list[str]

    @classmethod
    def read(cls, line: str, delimiter: str) -> "_Header":
        dialect = Dialect(delimiter, spaced=f"{delimiter} " in line)
        cells = [cell.strip() for cell in dialect.split(line)]
        while cells and not cells[-1]:
            cells.pop()
        return cls(dialect, cells)


class TableReader(Reader):
    """Every row below the header that is not empty."""

    def __init__(self, source: Source, wanted: Sequence[str]) -> None:
        super().__init__(source)
        self._lines = Lines(chunks(source))
        self._lines_put_back = 0
        self._header_line, self._header = self._find_header(wanted)
        self._positions = names.positions(wanted, self._header.names)

    def blocks(self, part: Part | None = None) -> Iterator[Block]:
        lines = self._lines if part is None else self._lines_of(part)
        while True:
            if not lines.held:
                if (chunk := next(lines.chunks, None)) is None:
                    return
                if (block := self._plain_block(chunk)) is not None:
                    yield block
                    continue
                lines.held.extend(chunk.lines())
            if records := list(self._held_records(lines)):
                yield as_block(records)

    def parts(self, size: int) -> Sequence[Part | None]:
        """Cuts only between two lines that look like rows, since no record can hold both."""
        if not self._source.is_plain_utf8():
            return [None]
        stream = self._source.stream
        stream.seek(0)
        cuts, number = [(1, 0)], 1
        while text := stream.read(size) + stream.readline(MAX_LINE):
            before, after = stream.readline(MAX_LINE), stream.readline(MAX_LINE)
            if not text.endswith(b"\n") and before:
                return [None]  # No newline for that long: lines end in CR, or one is too long.
            if self._is_row(before) and self._is_row(after):
                stream.seek(-len(after), os.SEEK_CUR)
                number += count_line_endings(text + before)
                cuts.append((number, stream.tell()))
            else:
                stream.seek(-len(before + after), os.SEEK_CUR)
                number += count_line_endings(text)
        cuts.append((number + 1, stream.tell()))
        return [Part(start, stop, offset) for (start, offset), (stop, _) in pairwise(cuts)]

    def _is_row(self, line: bytes) -> bool:
        is_one_line = line.endswith(b"\n") and count_line_endings(line) == 1
        return is_one_line and self._header.dialect.looks_like_row(line.decode(errors="replace"))

    def _lines_of(self, part: Part) -> Lines:
        self._source.seek_text(part.offset)
        lines = Lines(chunks(self._source, part.start, part.stop))
        for _ in range(part.start, self._header_line + 1):
            next(lines, None)
        return lines

    def _plain_block(self, chunk: Chunk) -> Block | None:
        """The rows that `_held_records` would give, but faster, if all are regular."""
        width = len(self._header.names)
        cells = self._header.dialect.split_plainly(chunk.text, width)
        if cells is None:
            return None
        columns = [cells[position::width] for position in self._positions]
        if not all(map(str.strip, columns[0])):  # It may be an empty row.
            return None
        return Block(range(chunk.first_line, chunk.first_line + len(columns[0])), columns, {})

    def _held_records(self, lines: Lines) -> Iterator[Record]:
        """The records that start in the lines that are held now."""
        needed, width = max(self._positions) + 1, len(self._header.names)
        pick, last = operator.itemgetter(*self._positions), lines.held[-1][0]
        while lines.held and lines.held[0][0] <= last:
            line, text = lines.held.popleft()
            cells, put_back = self._header.dialect.take_record(text, lines)
            self._lines_put_back += put_back
            if self._lines_put_back > _LINES_PUT_BACK + 4 * line:  # Else it takes quadratic time.
                raise InputError(f"line {line}: too many quotes are left open")
            if not any(map(str.strip, cells)):
                continue
            # A cell too many may be the rest of a message, which must not pass as the whole of it.
            count = len(cells)
            if count < needed or (count > width and any(map(str.strip, cells[width:]))):
                yield line, f"the header has {width} cells, but this row has {count}"
            else:
                yield line, pick(cells)

    def _find_header(self, wanted: Sequence[str]) -> tuple[int, _Header]:
        """Takes lines up to the first that names every column, under any of the delimiters."""
        closest: _Header | None = None
        row_above = json_start = None

        def distance(header: _Header) -> tuple[int, int]:
            return len(names.missing(wanted, header.names)), -len(header.names)

        for number, line in islice(self._lines, _LINES_SEARCHED_FOR_HEADER):
            header = min((_Header.read(line, mark) for mark in _DELIMITERS), key=distance)
            if not names.missing(wanted, header.names):
                if row_above is not None:
                    raise InputError(
                        f"line {row_above} is a row, but the header is on line {number}"
                    )
                if closest is not None:
                    self.remark = f"the header is on line {number}; the text above is not checked"
                return number, header
            if row_above is None and header.dialect.looks_like_row(line):
                row_above = number
            if json_start is None and line.strip() in ("[", "{", "[{"):
                json_start = number
            if header.names:
                closest = min(closest or header, header, key=distance)
        if closest is None:
            raise InputError("no rows")
        if json_start is not None:
            raise InputError(f"JSON seems to start on line {json_start}: remove the text above it")
        if not "".join(closest.names).isprintable():
            raise InputError("this is not CSV, JSON or Parquet: it holds other binary data")
        raise names.not_found(wanted, closest.names)
