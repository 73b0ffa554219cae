"""Walks JSON text from one value to the next. Python's decoder parses each."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from .json_value import JsonRecord, Parser, complaint
from .source import MAX_LINE, InputError, Text, open_source

SPACE = " \t\r\n\ufeff\x1a"  # With the marks that begin and end files which `cat` has joined.

_PADDING = SPACE + "\0"  # Some programs write out the whole buffer that held their value.


def load_json(path: str) -> Any:
    """The one value in a file, or in standard input for "-". An InputError names the file."""
    with open_source(path) as source:
        scanner = Scanner(source.text(), Parser())
        if not scanner.peek():
            raise InputError("the file is empty")
        line, value, fault = scanner.record()
        if fault is not None:
            raise InputError(f"line {line}: {fault}")
        if scanner.peek(_PADDING):
            raise InputError(f"line {scanner.line}: there is more after the JSON value")
        return value


class Scanner:
    """Holds one record of a text at a time. Broken syntax is an InputError."""

    def __init__(self, pieces: Iterable[Text], parser: Parser) -> None:
        self.line = 1
        self._pieces = codecs.iterdecode(map(bytes, pieces), "utf-8", "surrogateescape")
        self._parser = parser
        self._buffer = ""
        self._position = 0

    def records(self) -> Iterator[JsonRecord]:
        """Each value of the text, or for an array each of its elements."""
        while first := self.peek():
            if first == "[":
                yield from self._elements()
            else:
                yield self.record()

    def peek(self, space: str = SPACE) -> str:
        """Skips space, and returns the next character, or "" at the end."""
        while True:
            following = self._buffer[self._position : self._position + 1]
            if following not in space:
                return following
            if spaces := re.compile(f"[{space}]+").match(self._buffer, self._position):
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
        if len(self._buffer) - self._position > MAX_LINE:
            raise InputError(
                f"line {self.line}: this value is longer than the limit of {MAX_LINE:,} characters"
            )
        if more := next(self._pieces, ""):
            self._buffer, self._position = self._buffer[self._position :] + more, 0
        return bool(more)
