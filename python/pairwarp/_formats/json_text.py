"""Reads a JSON file: one whole value, or a stream of records."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from .json_value import JsonRecord, Parser, complaint
from .lines import Chunk, chunks
from .source import MAX_LINE, InputError, Source, open_source

_BLOCK = 2**18
_SPACE = " \t\r\n\ufeff\x1a"  # With the marks that begin and end files which `cat` has joined.
_SPACES = re.compile(f"[{_SPACE}]+")
_ARRAY = re.compile(r'\s*\[\s*(?:[\[\]{"]|null|\Z)')
_OBJECT = re.compile(r'\s*\{\s*(?:["}]|\Z)')
_OPEN_LIST = re.compile(r'\s*\{\s*".*\[[ \t\r]*\n')
_OBJECT_LINE = re.compile(r'^\{[ \t]*"[^"].*\}[ \t\r]*$', re.MULTILINE)


def load_json(path: str) -> Any:
    """The one value in a file, or in standard input for "-". An InputError names the file."""
    with open_source(path) as source:
        scanner = _Scanner(source, Parser(None))
        if not scanner.peek():
            raise InputError("the file is empty")
        line, value, fault = scanner.record()
        if fault is not None:
            raise InputError(f"line {line}: {fault}")
        if scanner.peek():
            raise InputError(f"line {scanner.line}: there is more after the JSON value")
        return value


def looks_like_json(preview: str) -> bool:
    return bool(_ARRAY.match(preview) or _OBJECT.match(preview) or _OBJECT_LINE.search(preview))


def json_records(
    source: Source, *, number: Callable[[str], Any] | None = None
) -> Iterator[JsonRecord]:
    """Streams the elements of an array, the lines of JSON Lines, or objects one after another.

    A broken line of JSON Lines is one record with a fault. Broken syntax in the other forms is an
    InputError, because nothing says where the next record starts. `number` replaces int and float.
    """
    parser = Parser(number)
    if _looks_like_json_lines(source.preview()):
        return _line_records(source, parser)
    return _Scanner(source, parser).records()


def _looks_like_json_lines(preview: str) -> bool:
    """Whether some line is a whole object, or the first is too long to tell, outside any list."""
    if _ARRAY.match(preview) or _OPEN_LIST.match(preview):
        return False
    return bool(_OBJECT_LINE.search(preview) or (_OBJECT.match(preview) and "\n" not in preview))


def _line_records(source: Source, parser: Parser) -> Iterator[JsonRecord]:
    for number, line in chain.from_iterable(map(Chunk.lines, chunks(source))):
        line, position = line.strip(_SPACE), 0
        # There are two on a line where a file that lacks its last newline was joined to another.
        while position < len(line):
            try:
                record, position = parser.parse(line, position, number)
            except json.JSONDecodeError as error:
                record, position = (number, None, complaint(error)), len(line)
            yield record
            while position < len(line) and line[position] in _SPACE + ",":
                position += 1


class _Scanner:
    """Walks JSON text of any length, holding one record of it at a time."""

    def __init__(self, source: Source, parser: Parser) -> None:
        self.line = 1
        self._source = source
        self._parser = parser
        self._buffer = ""
        self._position = 0

    def records(self) -> Iterator[JsonRecord]:
        while first := self.peek():
            if first == "[":
                yield from self._elements()
            else:
                yield self.record()

    def peek(self) -> str:
        """Skips space, and returns the next character, or "" at the end."""
        while True:
            following = self._buffer[self._position : self._position + 1]
            if following not in _SPACE:
                return following
            if spaces := _SPACES.match(self._buffer, self._position):
                self._advance(spaces.end())
            elif not self._read_more():
                return ""

    def record(self) -> JsonRecord:
        """The value at which `peek` stopped."""
        while True:
            try:
                record, end = self._parser.parse(self._buffer, self._position, self.line)
            except json.JSONDecodeError as error:
                may_be_cut = "Unterminated" in error.msg or self._is_near_end(error.pos)
                if may_be_cut and self._read_more():
                    continue
                self._advance(error.pos)
                raise InputError(f"line {self.line}: {complaint(error)}") from None
            if not (self._is_near_end(end) and self._read_more()):  # A number may go on.
                self._advance(end)
                return record

    def _elements(self) -> Iterator[JsonRecord]:
        self._position += 1
        while (following := self.peek()) not in ("]", ""):
            yield self.record()
            following = self.peek()
            if following != ",":
                break
            self._position += 1
        if following != "]":
            problem = "expecting ',' or ']'" if following else "the file ends inside the array"
            raise InputError(f"line {self.line}: broken JSON: {problem}")
        self._position += 1

    def _is_near_end(self, position: int) -> bool:
        """Whether the end of the buffer may have cut short a token that starts here."""
        return len(self._buffer) - position <= len("\\ud83d\\ude00")

    def _advance(self, position: int) -> None:
        self.line += self._buffer.count("\n", self._position, position)
        self._position = position

    def _read_more(self) -> bool:
        """Doubles what is held, so that a long record is parsed only a few times."""
        held = len(self._buffer) - self._position
        if held > MAX_LINE:
            raise InputError(
                f"line {self.line}: this value is longer than the limit of {MAX_LINE:,} characters"
            )
        if more := self._source.read_text(min(max(held, _BLOCK), MAX_LINE + 1 - held)):
            self._buffer, self._position = self._buffer[self._position :] + more, 0
        return bool(more)
