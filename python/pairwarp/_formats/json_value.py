"""Parses one JSON value in a string, within limits."""

import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeAlias

MAX_NESTING = 64

_QUOTE_OR_BRACKET = re.compile(r'["\[\]{}]')

JsonRecord: TypeAlias = tuple[int, Any, str | None]
"""The line on which a value starts, the value, and a fault. With a fault, the value is None."""


class Parser:
    """Python's decoder, with a limit on nesting, and with repeated keys noticed.

    `number` replaces int and float.
    """

    def __init__(self, number: Callable[[str], Any] | None = None) -> None:
        self._fault: str | None = None
        self._decode = json.JSONDecoder(
            object_pairs_hook=self._object, parse_int=number or self._integer, parse_float=number
        ).raw_decode

    def parse(self, text: str, start: int, line: int) -> tuple[JsonRecord, int]:
        """The value at `start`, and where it ends. Bad syntax or depth is a JSONDecodeError."""
        # The decoder recurses in C, and a raised recursion limit would let it overflow the stack.
        if not _is_shallow_object(text, start) and self._is_too_deep(text, start):
            message = f"nested deeper than the limit of {MAX_NESTING} levels"
            raise json.JSONDecodeError(message, text, start)
        self._fault = None
        value, end = self._decode(text, start)
        return (line, None if self._fault else value, self._fault), end

    def _is_too_deep(self, text: str, start: int) -> bool:
        """Follows the brackets outside strings, at least as far as the decoder will."""
        if not text.startswith(("[", "{"), start):
            return False
        depth, position = 1, start + 1
        while 0 < depth <= MAX_NESTING and (mark := _QUOTE_OR_BRACKET.search(text, position)):
            if mark[0] == '"':
                try:
                    _, position = self._decode(text, mark.start())
                except json.JSONDecodeError:
                    return False  # The decoder stops here, if not before.
            else:
                depth += 1 if mark[0] in "[{" else -1
                position = mark.end()
        return depth > MAX_NESTING

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        # Parsers differ on which value of a repeated key counts, so none may be called valid.
        members = dict(pairs)
        if len(members) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            self._fault = f"the key {key[:24]!r} is there twice"
        return members

    def _integer(self, digits: str) -> int | None:
        if len(digits) <= 640:  # The least limit that Python can be given.
            return int(digits)
        self._fault = "a number has more than 640 digits"
        return None


def complaint(error: json.JSONDecodeError) -> str:
    return "broken JSON: " + error.msg[0].lower() + re.sub(r"( starting)? at$", "", error.msg[1:])


def _is_shallow_object(text: str, start: int) -> bool:
    """A quick test for the usual row: the first or second "}" closes it, and is in no string."""
    if not text.startswith("{", start):
        return False
    end = start
    for objects in 1, 2:
        if (end := text.find("}", end + 1)) < 0:
            return False
        before = text[start:end]
        if "[" in before or "\\" in before or before.count('"') % 2:
            return False
        if before.count("{") == objects:
            return True
    return False
