"""Finds the header of delimited text, and with it the delimiter."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import names
from ..source import InputError

_DELIMITERS = ",;\t|"
_LINES_SEARCHED = 100
_POINT = re.compile(r"[0-9A-Za-z+/_-]{64,}")  # In hex or base64.


class Header(NamedTuple):
    """A record that may be the header. `lines` are its indices among those searched."""

    delimiter: str
    cells: list[str]
    lines: range

    def paths(self) -> list[names.Path]:
        """The names, less the empty ones that delimiters at the end of the line leave."""
        paths: list[names.Path] = [(cell.strip(),) for cell in self.cells]
        while paths and paths[-1] == ("",):
            paths.pop()
        return paths


def find_header(lines: Sequence[str], wanted: Sequence[str]) -> Header:
    """The first record that names every column, under any of the delimiters."""
    records = [header for mark in _DELIMITERS for header in _records(lines, mark, wanted)]
    if not records:
        raise InputError("no rows")

    def distance(header: Header) -> tuple[int, int, int]:
        absent = len(names.missing(wanted, header.paths()))
        return absent, 0 if absent else header.lines.start, -len(header.cells)

    best = min(records, key=distance)
    if names.missing(wanted, best.paths()):
        raise _no_header(lines[:_LINES_SEARCHED], wanted, best)
    for number, line in enumerate(lines[: best.lines.start], 1):
        if looks_like_row(line):
            raise InputError(
                f"line {number} is a row, but the header is on line {best.lines.start + 1}"
            )
    try:
        next(csv.reader(lines[best.lines.start :], delimiter=best.delimiter, strict=True))
    except csv.Error as error:
        raise InputError(f"line {best.lines.start + 1}: broken quotes ({error})") from None
    return best


def looks_like_row(line: str) -> bool:
    """Whether the line could hold a key and a signature, or a key and a proof."""
    return len(_POINT.findall(line)) >= 2


def _records(lines: Sequence[str], delimiter: str, wanted: Sequence[str]) -> Iterator[Header]:
    """Those that are not empty, up to the first that would do. A title may quote as it likes."""
    reader, start = csv.reader(lines, delimiter=delimiter), 0
    while start < _LINES_SEARCHED and (cells := next(reader, None)) is not None:
        header = Header(delimiter, cells, range(start, reader.line_num))
        start = reader.line_num
        if header.paths():
            yield header
            if not names.missing(wanted, header.paths()):
                return


def _no_header(lines: Sequence[str], wanted: Sequence[str], closest: Header) -> InputError:
    for number, line in enumerate(lines, 1):
        if line.strip() in ("[", "{", "[{") or line.startswith(('{"', '[{"')):
            return InputError(f"JSON seems to start on line {number}: remove the text above it")
    if not "".join("".join(closest.cells).split()).isprintable():
        return InputError("this is not CSV, JSON or Parquet: it holds other binary data")
    return names.not_found(wanted, closest.paths())
