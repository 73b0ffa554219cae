"""Reads delimited text. The records are those of Python's csv module, at its strictest."""

import csv
import string
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from .. import names
from ..block import Block, Row, gathered
from ..cells import Flaw
from ..lines import Chunk, chunks
from ..parallel import in_order
from ..source import HEAD, MAX_LINE, InputError, Source
from .csv_grid import parse_grid
from .header import find_header, looks_like_row
from .reader import Part, Reader, Request

_PIECE = 2**23  # pyarrow scans a word at a time only after its first 32,768 cells.
_BLANK = string.whitespace + "\x1a"  # With the mark that ends a file from DOS.
_NUL = "\udc00"  # Stands in for the zero byte, which csv refuses before Python 3.11.


class TableReader(Reader):
    """Every record below the header that is not blank."""

    def __init__(self, source: Source, request: Request) -> None:
        super().__init__(source, request)
        csv.field_size_limit(MAX_LINE)
        rest = chunks(source.text(_PIECE))
        first = next(rest, Chunk(b"", range(1, 1), 0))
        if len(next(first.lines(), "")) > HEAD:
            raise InputError(f"line 1 is longer than the limit of {HEAD:,} bytes for a header")
        lines = [line.replace("\0", _NUL) for line in first.lines()]
        header = self._header = find_header(lines, request.names)
        self._positions = names.positions(request.names, header.paths())
        self._width = len(header.paths())
        if "".join(lines[: header.lines.start]).strip(_BLANK + header.delimiter):
            number = header.lines.start + 1
            request.remark(f"the header is on line {number}; the text above is not checked")
        body = first.without(header.lines.stop)
        self._chunks = chain([body] if body.data else [], rest)

    def blocks(self, part: Part | None = None) -> Iterator[Block]:
        text: Iterable[Chunk] = self._chunks
        if part is not None:
            pieces = self._source.text_between(part.start, part.stop, _PIECE)
            text = chunks(pieces, part.line, part.start)
        for _, blocks in self._runs(text):
            yield from blocks

    def parts(self, size: int) -> Sequence[Part | None]:
        """Parses the whole file, since nothing less can tell where its records start."""
        if not self._source.is_plain_utf8():
            return [None]
        cuts: list[tuple[int, int]] = []
        for chunk, blocks in self._runs(self._chunks):
            if not cuts or chunk.offset - cuts[-1][0] >= size:
                cuts.append((chunk.offset, chunk.numbers.start))
            for _ in blocks:
                pass
        cuts.append((self._source.size, 0))
        return [Part(start, stop, line) for (start, line), (stop, _) in pairwise(cuts)]

    def _runs(self, text: Iterable[Chunk]) -> Iterator[tuple[Chunk, Iterable[Block]]]:
        """Each chunk that starts a record, with the rows up to the next such chunk.

        Chunks are parsed ahead of their turn. The result for one that turns out to start inside a
        record is not used.
        """
        attempts = in_order(self._attempt, text, self.request.threads)
        for chunk, block in attempts:
            if block is None:
                feed = _Feed(chunk, (later for later, _ in attempts))
                yield chunk, gathered(self._rows(feed), len(self._positions))
            else:
                yield chunk, [block]

    def _attempt(self, chunk: Chunk) -> tuple[Chunk, Block | None]:
        return chunk, parse_grid(chunk, self._header.delimiter, self._width, self._positions)

    def _rows(self, feed: "_Feed") -> Iterator[Row]:
        """One record at a time, until one ends where a chunk does."""
        records = csv.reader(feed, delimiter=self._header.delimiter, strict=True)
        while not feed.is_spent():
            line = feed.start_record()
            try:
                cells = next(records)
            except csv.Error as error:
                raise InputError(f"line {line}: {feed.explain(error)}") from None
            if len(feed.record) > 1 and sum(map(looks_like_row, feed.record)) > 1:
                self.request.remark(
                    f"line {line}: a quote holds what looks like other rows; "
                    f"lines {line} to {feed.line - 1} are read as one row"
                )
            if "".join(cells).strip(_BLANK):
                yield line, self._wanted_cells(cells)

    def _wanted_cells(self, cells: list[str]) -> list[str | Flaw] | str:
        # A cell too many may be the rest of a message, which must not pass as the whole of it.
        if len(cells) <= max(self._positions) or "".join(cells[self._width :]).strip(_BLANK):
            return f"the header has {self._width} cells, but this row has {len(cells)}"
        return [cells[i].replace(_NUL, "\0") for i in self._positions]


class _Feed:
    """Gives csv the lines of a chunk, and of later ones for as long as a record goes on.

    Attributes:
        line: the number of the next one.
        record: the lines given since `start_record`.
    """

    def __init__(self, chunk: Chunk, following: Iterator[Chunk]) -> None:
        self.line = chunk.numbers.start
        self.record: list[str] = []
        self._chunks = chain([chunk], following)
        self._stop = chunk.numbers.stop
        self._length = 0
        self._has_ended = False

    def is_spent(self) -> bool:
        return self.line == self._stop

    def start_record(self) -> int:
        self.record, self._length = [], 0
        return self.line

    def explain(self, error: csv.Error) -> str:
        if self._length > MAX_LINE:
            return f"this row is longer than the limit of {MAX_LINE:,} characters: is a quote open?"
        if self._has_ended:
            return "a quote in this row is never closed"
        return f'broken quotes, found on line {self.line - 1} ({error}): inside quotes, " is ""'

    def __iter__(self) -> Iterator[str]:
        for chunk in self._chunks:
            self._stop = chunk.numbers.stop
            for text in chunk.lines():
                self.line, self._length = self.line + 1, self._length + len(text)
                if self._length > MAX_LINE:
                    raise csv.Error
                self.record.append(text)
                yield text.replace("\0", _NUL)
        self._has_ended = True
