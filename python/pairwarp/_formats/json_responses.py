"""Streams the items of an API's responses, such as {"data": [item, ...]}, of any length."""

from collections.abc import Callable, Iterator
from typing import Any

from .json_text import Scanner
from .json_value import JsonRecord, Parser
from .source import MAX_LINE, InputError, Source

_LIST = "data"


def response_items(source: Source, is_item: Callable[[Any], bool]) -> Iterator[JsonRecord]:
    """A file may hold responses, items, and arrays of either, one after another.

    Broken syntax is an InputError. So is a response that is an item too, or has other items.
    """
    return _Walker(source, is_item).items()


class _Walker(Scanner):
    def __init__(self, source: Source, is_item: Callable[[Any], bool]) -> None:
        super().__init__(source.text(), Parser())
        self._is_item = is_item
        self._passed = 0  # characters

    def items(self) -> Iterator[JsonRecord]:
        while first := self.peek():
            for _ in self._parts("]") if first == "[" else [None]:
                yield from self._object() if self.peek() == "{" else [self.record()]

    def _object(self) -> Iterator[JsonRecord]:
        line, fault, is_response = self.line, None, False
        members: dict[str, Any] = {}
        held = 0
        for _ in self._parts("}"):
            start, key = self._passed, self._key()
            if key in members:  # Parsers differ on which value counts.
                fault = f"the key {key[:24]!r} is there twice"
            if key == _LIST and self.peek() == "[":
                is_response, members[key] = True, None
                yield from (self.record() for _ in self._parts("]"))
            else:
                _, members[key], inner_fault = self.record()
                fault, held = fault or inner_fault, held + self._passed - start
            if held > MAX_LINE:
                raise InputError(f"line {line}: this object is over {MAX_LINE:,} characters long")
        inner = [
            v for value in members.values() for v in (value if type(value) is list else [value])
        ]
        if any(map(self._is_item, inner)) or (is_response and self._is_item(members)):
            raise InputError(
                f'line {line}: the items of a response must be one list, under "{_LIST}"'
            )
        if is_response and fault:
            raise InputError(f"line {line}: {fault}")
        if not is_response:
            yield line, None if fault else members, fault

    def _advance(self, position: int) -> None:
        self._passed += position - self._position
        super()._advance(position)

    def _key(self) -> str:
        key = self.record()[1] if self.peek() == '"' else None
        if key is None or self.peek() != ":":
            raise InputError(f"line {self.line}: broken JSON: expecting a key and ':'")
        self._position += 1
        self.peek()
        return str(key)

    def _parts(self, end: str) -> Iterator[None]:
        """Stops at each element or member of the array or object that starts here."""
        self._position += 1
        while (following := self.peek()) not in (end, ""):
            yield None
            following = self.peek()
            if following != ",":
                break
            self._position += 1
        if following != end:
            problem = f"expecting ',' or '{end}'" if following else f"the file ends before '{end}'"
            raise InputError(f"line {self.line}: broken JSON: {problem}")
        self._position += 1
