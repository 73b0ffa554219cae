"""Reads named columns from delimited text, as people and spreadsheets really save it."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from .console import note
from .source import MAX_LINE, InputError

_DELIMITERS = ",;\t|"
_LINES_SEARCHED_FOR_HEADER = 100
_POINT = re.compile(r"(?:0x)?[0-9a-f]{96,}", re.IGNORECASE)


class Record(NamedTuple):
    """One row of the input, which starts on `line`. With a `fault`, it has no cells."""

    line: int
    cells: Sequence[str]
    fault: str | None = None


def read_table(lines: Iterator[tuple[int, str]], names: Sequence[str]) -> Iterator[Record]:
    """The cells of the columns `names`, for every row below the header that is not empty."""
    csv.field_size_limit(MAX_LINE)
    header = _find_header(lines, names)
    positions = [header.position(name) for name in names]
    if len(set(positions)) < len(positions):
        raise InputError(f"one column cannot serve twice: {_quoted(names)}")
    needed, width = max(positions) + 1, len(header.names)
    for line, cells in _split_rows(lines, header.dialect):
        if not any(map(str.strip, cells)):
            continue
        # A cell too many may be the rest of a message, which must not pass as the whole of it.
        if len(cells) < needed or any(map(str.strip, cells[width:])):
            yield Record(line, (), f"the header has {width} cells, but this row has {len(cells)}")
        else:
            yield Record(line, [cells[position] for position in positions])


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    spaced: bool  # The header has a space after each delimiter, so spaces there are not data.

    def parse(self, lines: Iterator[str], *, strict: bool) -> list[str]:
        """The first record of `lines`, taking no more of them than it needs."""
        reader = csv.reader(
            lines, delimiter=self.delimiter, skipinitialspace=self.spaced, strict=strict
        )
        return next(reader, [])

    def split(self, line: str) -> list[str]:
        """The cells of one line, whatever the state of its quotes."""
        line = line.rstrip("\r\n")
        if self.spaced or '"' in line:
            # Before Python 3.11, csv refuses NUL. A lone surrogate is no more hex or text than it.
            return self.parse(iter([line.replace("\0", "\udc00")]), strict=False)
        return line.split(self.delimiter)

    def looks_like_row(self, line: str) -> bool:
        """Whether two of the line's cells could be a key and a signature."""
        cells = (cell.strip(' \t\r\n"') for cell in line.split(self.delimiter))
        return sum(_POINT.fullmatch(cell) is not None for cell in cells) >= 2


@dataclass(frozen=True)
class _Header:
    dialect: _Dialect
    names: list[str]

    @classmethod
    def read(cls, line: str, delimiter: str) -> "_Header":
        dialect = _Dialect(delimiter, spaced=f"{delimiter} " in line)
        names = [name.strip() for name in dialect.split(line)]
        while names and not names[-1]:
            names.pop()
        return cls(dialect, names)

    def missing(self, wanted: Sequence[str]) -> list[str]:
        present = set(map(_plain, self.names))
        return [name for name in wanted if _plain(name) not in present]

    def position(self, wanted: str) -> int:
        exact = [i for i, name in enumerate(self.names) if name == wanted]
        found = exact or [i for i, name in enumerate(self.names) if _plain(name) == _plain(wanted)]
        if len(found) > 1:
            numbers = " and ".join(str(i + 1) for i in found)
            raise InputError(f"columns {numbers} are all named {wanted!r}: rename all but one")
        return found[0]


def _plain(name: str) -> str:
    """A column's name without case, spaces and punctuation: "Pub Key" is "pubkey"."""
    return re.sub(r"[\W_]", "", name).casefold() or name


def _quoted(names: Sequence[str]) -> str:
    shown = [repr(name if len(name) <= 24 else name[:21] + "...") for name in names[:20]]
    return ", ".join(shown + ["..."] * (len(names) > len(shown)))


def _find_header(lines: Iterator[tuple[int, str]], names: Sequence[str]) -> _Header:
    """Takes lines up to the first that names every column, under any of the delimiters."""
    closest: _Header | None = None
    row_above = None

    def distance(header: _Header) -> tuple[int, int]:
        return len(header.missing(names)), -len(header.names)

    for number, line in islice(lines, _LINES_SEARCHED_FOR_HEADER):
        header = min((_Header.read(line, delimiter) for delimiter in _DELIMITERS), key=distance)
        if not header.missing(names):
            if row_above is not None:
                raise InputError(f"line {row_above} is a row, but the header is on line {number}")
            if closest is not None:
                note(f"the header is on line {number}; the text above it is not checked")
            return header
        if row_above is None and header.dialect.looks_like_row(line):
            row_above = number
        if header.names:
            closest = min(closest or header, header, key=distance)
    if closest is None:
        raise InputError("no rows")
    if not "".join(closest.names).isprintable():
        raise InputError("this is not a CSV file: it holds binary data")
    missing = _quoted(closest.missing(names))
    raise InputError(f"no column named {missing}; the columns are {_quoted(closest.names)}")


def _split_rows(
    lines: Iterator[tuple[int, str]], dialect: _Dialect
) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line and cells.

    A quoted cell may span lines, so a stray quote would swallow the rows after it. A record whose
    quotes do not parse, or that seems to hold several rows, is therefore cut back to its first
    line, and the rest is read again.
    """
    again: deque[tuple[int, str]] = deque()

    def take() -> tuple[int, str] | None:
        return again.popleft() if again else next(lines, None)

    def continued(line: str, taken: list[tuple[int, str]]) -> Iterator[str]:
        yield line
        for following in iter(take, None):
            taken.append(following)
            yield following[1]

    for number, line in iter(take, None):
        if '"' not in line:
            yield number, dialect.split(line)
            continue
        taken: list[tuple[int, str]] = []
        try:
            cells = dialect.parse(continued(line, taken), strict=True)
        except csv.Error:
            cells = None
        texts = [line, *(text for _, text in taken)]
        if cells is None or (taken and sum(map(dialect.looks_like_row, texts)) > 1):
            again.extendleft(reversed(taken))
            cells = dialect.split(line)
        yield number, cells
