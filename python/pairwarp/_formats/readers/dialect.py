"""Splits delimited text into cells, without letting a stray quote hide a row."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

from ..lines import Line, Lines
from ..source import MAX_LINE

_POINT = re.compile(r"(?:[0\\]x)?[0-9a-f]{96,}", re.IGNORECASE)


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    spaced: bool  # The header has a space after each delimiter, so spaces there are not data.

    def split(self, line: str) -> list[str]:
        """The cells of one line, whatever the state of its quotes."""
        line = line.rstrip("\r\n")
        if '"' in line:
            # Before Python 3.11, csv refuses NUL. A lone surrogate is no more hex or text than it.
            return self._parse(iter([line.replace("\0", "\udc00")]), strict=False)
        cells = line.split(self.delimiter)
        return [cell.lstrip(" ") for cell in cells] if self.spaced else cells

    def looks_like_row(self, line: str) -> bool:
        """Whether two of the line's cells could be a key and a signature."""
        cells = (cell.strip(" \t\r\n\"'=") for cell in line.split(self.delimiter))
        return sum(_POINT.fullmatch(cell) is not None for cell in cells) >= 2

    def split_plainly(self, text: str, width: int) -> list[str] | None:
        """All the cells of whole lines, in order, if each line has `width` and none has a quote."""
        if '"' in text:
            return None
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        lines = text.removesuffix("\n").split("\n")
        if set(map(str.count, lines, repeat(self.delimiter))) != {width - 1}:
            return None
        cells = self.delimiter.join(lines).split(self.delimiter)
        return list(map(str.lstrip, cells, repeat(" "))) if self.spaced else cells

    def take_record(self, line: str, following: Lines) -> tuple[list[str], int]:
        """The cells of the record that starts with `line`, and how many lines were put back.

        A quoted cell may span lines, so a stray quote would swallow the rows after it. A record
        whose quotes do not parse, or that has two lines that look like rows, is therefore cut back
        to its first line.
        """
        if (cells := self._split_simply(line)) is not None:
            return cells, 0
        taken: list[Line] = []
        try:
            return self._parse(self._continued(line, following, taken), strict=True), 0
        except csv.Error:
            following.held.extendleft(reversed(taken))
            return self.split(line), len(taken)

    def _split_simply(self, line: str) -> list[str] | None:
        """The cells of a line with no quotes, or with a pair around each cell and no others."""
        if '"' not in line:
            return self.split(line)
        line = line.rstrip("\r\n")
        cells = line[1:-1].split(f'"{self.delimiter}"')
        is_simple = line[0] == line[-1] == '"' and line.count('"') == 2 * len(cells)
        return cells if is_simple else None

    def _continued(self, line: str, following: Lines, taken: list[Line]) -> Iterator[str]:
        """`line`, then those that may belong to its record. `taken` gets every line consumed."""
        yield line
        rows, length = int(self.looks_like_row(line)), len(line)
        for number, text in following:
            taken.append((number, text))
            rows, length = rows + self.looks_like_row(text), length + len(text)
            if rows > 1 or length > MAX_LINE:
                return
            yield text

    def _parse(self, lines: Iterator[str], *, strict: bool) -> list[str]:
        """The first record of `lines`, taking no more of them than it needs."""
        csv.field_size_limit(MAX_LINE)
        reader = csv.reader(
            lines, delimiter=self.delimiter, skipinitialspace=self.spaced, strict=strict
        )
        return next(reader, [])
