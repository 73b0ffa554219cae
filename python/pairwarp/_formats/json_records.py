"""Finds the list of records in a JSON file, for every command.

A broken line of JSON Lines is one record with a fault. Broken syntax in the other forms is an
InputError, because nothing says where the next record starts. So is a file with no list of records.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias

from . import names
from .json_keys import Keys, leaves, member
from .json_text import SPACE, Scanner
from .json_value import Parser, complaint
from .lines import Chunk, chunks
from .source import InputError, Source, Text

Record: TypeAlias = tuple[int | None, Any, str | None]
"""A JsonRecord, which has no line if it was inside a value that was read whole."""

_RECORDS_SEARCHED_FOR_KEYS = 100
_ARRAY = re.compile(r'[\s\ufeff]*\[\s*(?:[\[\]{"]|null|\Z)')
_OBJECT = re.compile(r'[\s\ufeff]*\{\s*(?:["}]|\Z)')
_BETWEEN_OBJECTS = re.compile(f"[{SPACE},]*")


class JsonLines(NamedTuple):
    """A file with a record on each line."""

    chunks: Iterator[Chunk]


def looks_like_json(preview: str) -> bool:
    return bool(_ARRAY.match(preview) or _OBJECT.match(preview) or _is_json_lines(preview))


def json_records(source: Source, wanted: Sequence[str]) -> Iterator[Record]:
    """Streams a file's records, which are objects with the keys `wanted`."""
    keys = Keys(wanted)
    found = find_records(source, keys)
    if isinstance(found, JsonLines):
        return chain.from_iterable(line_records(chunk, keys) for chunk in found.chunks)
    return found


def find_records(
    source: Source, keys: Keys, number: Callable[[str], Any] | None = None
) -> JsonLines | Iterator[Record]:
    """The records, or for JSON Lines the text to give to `line_records`. `number` is a Parser's."""
    pieces: Iterable[Text] = source.text()
    if not _ARRAY.match(source.preview()):  # An array may be one line of any length.
        rest = chunks(pieces)
        first = list(islice(rest, 2))
        if _is_json_lines(b"".join(chunk.data for chunk in first).decode(errors="replace")):
            _require_keys(chain.from_iterable(line_records(c, keys, number) for c in first), keys)
            return JsonLines(chain(first, rest))
        pieces = (chunk.data for chunk in chain(first, rest))
    records: Iterator[Record] = Scanner(pieces, Parser(number)).records()
    start = list(islice(records, 2))
    if len(start) == 1 and (inner := _unwrapped(start[0][1], keys)) is not None:
        start = [(None, value, None) for value in inner]
    records = chain(start, records)
    seen = _require_keys(records, keys)
    return (_checked(record, keys) for record in chain(seen, records))


def line_records(
    chunk: Chunk, keys: Keys, number: Callable[[str], Any] | None = None
) -> Iterator[Record]:
    """A line has two objects where a file that lacks its last newline was joined to another."""
    parser = Parser(number)
    for line, text in zip(chunk.numbers, chunk.lines(), strict=True):
        text, position = text.strip(SPACE), 0
        while position < len(text):
            is_object = text[position] == "{"
            try:
                record, position = parser.parse(text, position, line)
            except json.JSONDecodeError as error:
                record, is_object = (line, None, complaint(error)), False
            yield _checked(record, keys)
            if not is_object:  # The rest of the line is part of the same bad row.
                break
            if position < len(text) and (gap := _BETWEEN_OBJECTS.match(text, position)):
                position = gap.end()


def _is_json_lines(text: str) -> bool:
    """Whether the text's first value ends on its line, and that line or the next is an object."""
    text = text.lstrip(SPACE)
    first, *others = re.split(r"[\r\n]\s*", text, maxsplit=2)
    try:
        _, end = Parser().parse(text, 0, 1)
    except json.JSONDecodeError as error:
        return error.pos <= len(first) and bool(others) and _is_object(others[0])
    if end > len(first) or not text[end:].strip(SPACE):
        return False
    return first.startswith("{") or (bool(others) and _is_object(others[0]))


def _is_object(line: str) -> bool:
    try:
        (_, value, _), end = Parser().parse(line, 0, 1)
    except json.JSONDecodeError:
        return False
    return isinstance(value, dict) and not line[end:].strip(SPACE)


def _checked(record: Record, keys: Keys) -> Record:
    """A record with others inside it is at fault, since they would go unseen."""
    line, value, fault = record
    if not isinstance(value, dict):
        return line, None, fault or "not a JSON object"
    if (key := keys.holder(value)) is not None and keys.is_record(value):
        return line, None, f"there are other rows inside this one, under {key[:24]!r}"
    return record


def _require_keys(records: Iterator[Record], keys: Keys) -> list[Record]:
    """Takes records until each key was seen. One that none has is the file's fault, not theirs."""
    seen: list[Record] = []
    present: dict[names.Path, None] = {}
    for record in islice(records, _RECORDS_SEARCHED_FOR_KEYS):
        seen.append(record)
        present |= dict.fromkeys(keys.present(record[1]))
        if not names.missing(keys.wanted, list(present)):
            return seen
    if present:
        raise names.not_found(keys.wanted, list(present | dict.fromkeys(leaves(seen[0][1]))))
    if seen:
        line, _, fault = seen[0]
        problem = fault or "each row must be a JSON object with keys"
        raise InputError(problem if line is None else f"line {line}: {problem}")
    return seen


def _unwrapped(value: Any, keys: Keys) -> list[Any] | None:
    """The records, if a file's only value is not one but holds them all."""
    if not isinstance(value, dict):
        return None
    if keys.is_record(value):
        if (holder := keys.holder(value)) is not None:
            raise InputError(f"this object is a row, and has more under {holder!r}: keep one kind")
        return _rows_of_columns(value, keys)
    # As in {"data": [record, ...], "count": 2}. Objects that lack every key may still be bad rows.
    lists = [key for key, inner in value.items() if _lists_objects(inner)]
    if not lists:
        return None
    rows: list[Any] = value[lists[0]]
    rival = lists[1] if len(lists) > 1 else keys.holder(value | {lists[0]: None})
    if rival is not None:
        raise InputError(
            f"there are objects under both {lists[0]!r} and {rival!r}: keep one list of rows"
        )
    return rows


def _lists_objects(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _rows_of_columns(value: dict[str, Any], keys: Keys) -> list[Any] | None:
    """From {"pubkey": [...], ...}, or from pandas' {"pubkey": {"0": ...}, ...}."""
    if not all(isinstance(member(value, paths[0]), list | dict) for paths in keys.find(value)):
        return None
    present = keys.present(value)
    columns = [member(value, present[i]) for i in names.positions(keys.wanted, present)]
    if all(isinstance(column, list) for column in columns):
        if len(set(map(len, columns))) > 1:
            raise InputError("the columns have different numbers of rows")
        columns = [dict(enumerate(column)) for column in columns]
    if not all(isinstance(column, dict) for column in columns):
        return None
    return [
        {name: column.get(label) for name, column in zip(keys.wanted, columns, strict=True)}
        for label in dict.fromkeys(chain(*columns))
    ]
