"""Reads rows that are JSON objects."""

import functools
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

from ..block import Block
from ..json_text import json_records
from ..source import InputError, Source
from . import names
from .reader import Part, Reader, Record, as_block

_Row: TypeAlias = tuple[int | None, Any, str | None]

_ROWS_SEARCHED_FOR_COLUMNS = 100


class JsonReader(Reader):
    def __init__(self, source: Source, wanted: Sequence[str]) -> None:
        super().__init__(source)
        self._wanted = wanted
        self._keys_for = functools.lru_cache(16)(self._find_keys)
        # A number keeps its spelling, because 12e4 is also hex.
        rows: Iterator[_Row] = json_records(source, number=str)
        first = list(islice(rows, 2))
        if len(first) == 1 and (inner := self._unwrap(first[0][1])) is not None:
            first = [(None, value, None) for value in inner]
        self._rows = self._with_columns(chain(first, rows))

    def blocks(self, part: Part | None = None) -> Iterator[Block]:
        records: list[Record] = []
        position = self._source.characters_read
        for row in self._rows:
            records.append(self._record(row))
            if self._source.characters_read > position:  # So a block is about one read's worth.
                yield as_block(records)
                records, position = [], self._source.characters_read
        if records:
            yield as_block(records)

    def _record(self, row: _Row) -> Record:
        line, value, fault = row
        if not isinstance(value, dict):
            return line, fault or "not a JSON object"
        keys = self._keys_for(tuple(value))
        return line, keys if isinstance(keys, str) else list(map(value.get, keys))

    def _find_keys(self, present: tuple[str, ...]) -> list[str | None] | str:
        """The key of each wanted column in an object, or the reason why that is not clear."""
        keys: list[str | None] = []
        for name in self._wanted:
            found = names.matches(name, present)
            if len(found) > 1:
                return f"several keys could be {name!r}"
            keys.append(present[found[0]] if found else None)
        names.require_distinct(self._wanted, [key for key in keys if key is not None])
        return keys

    def _with_columns(self, rows: Iterator[_Row]) -> Iterator[_Row]:
        """The same rows. A column that none of the first has is the file's fault, not theirs."""
        first: list[_Row] = []
        present: dict[str, None] = {}
        for row in islice(rows, _ROWS_SEARCHED_FOR_COLUMNS):
            first.append(row)
            present |= dict.fromkeys(row[1] if isinstance(row[1], dict) else ())
            if not names.missing(self._wanted, list(present)):
                return chain(first, rows)
        if present:
            raise names.not_found(self._wanted, list(present))
        if first:
            line, _, fault = first[0]
            raise InputError(f"line {line}: {fault or 'each row must be a JSON object with keys'}")
        return rows

    def _unwrap(self, value: Any) -> list[Any] | None:
        """The rows, if a file's only value is not a row but holds them all."""
        if not isinstance(value, dict):
            return None
        if names.missing(self._wanted, list(value)):  # {"data": [row, ...], "count": 2}
            lists = [
                member
                for member in value.values()
                if isinstance(member, list) and any(isinstance(item, dict) for item in member)
            ]
            return lists[0] if len(lists) == 1 else None
        members = list(value.values())
        columns = [members[i] for i in names.positions(self._wanted, list(value))]
        if all(isinstance(column, list) for column in columns):  # {"pubkey": [...], ...}
            if len(set(map(len, columns))) > 1:
                raise InputError("the columns have different numbers of rows")
            columns = [dict(enumerate(column)) for column in columns]
        if not all(isinstance(column, dict) for column in columns):  # pandas: {"pubkey": {"0": ...
            return None
        return [
            {name: column.get(label) for name, column in zip(self._wanted, columns, strict=True)}
            for label in dict.fromkeys(chain(*columns))
        ]
