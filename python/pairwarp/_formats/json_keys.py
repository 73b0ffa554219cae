"""Tells a record from the other objects in a JSON file, by the keys that it has."""

import functools
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from . import names
from .names import Path

_CONTAINERS = frozenset({dict, list})
_KEYS_REMEMBERED = 256  # An object with more has ids for keys, and is not met again.


class Keys:
    """The names that make an object a record."""

    def __init__(self, wanted: Sequence[str]) -> None:
        self.wanted = wanted
        self._depth = 1 + max(name.count(".") for name in wanted)
        self._remembered = functools.lru_cache(16)(self._match)

    def present(self, value: object) -> tuple[Path, ...]:
        """The paths in an object, as deep as a wanted name goes."""
        return tuple(_paths(value, self._depth))

    def find(self, value: dict[str, Any]) -> list[list[Path]]:
        """For each wanted name, every path in the object that it could mean."""
        present = tuple(zip(value)) if self._depth == 1 else self.present(value)
        return (self._remembered if len(present) <= _KEYS_REMEMBERED else self._match)(present)

    def is_record(self, value: object) -> bool:
        return isinstance(value, dict) and all(self.find(value))

    def holder(self, value: dict[str, Any]) -> str | None:
        """The first key of an object under which there is a record, at any depth."""
        if _CONTAINERS.isdisjoint(map(type, value.values())):
            return None
        return next((key for key, member in value.items() if self._has_record(member)), None)

    def _has_record(self, value: object) -> bool:
        if isinstance(value, dict):
            return self.is_record(value) or self.holder(value) is not None
        return isinstance(value, list) and any(map(self._has_record, value))

    def _match(self, present: tuple[Path, ...]) -> list[list[Path]]:
        found = [[present[i] for i in names.matches(name, present)] for name in self.wanted]
        names.require_distinct(self.wanted, list(chain(*found)))
        return found


def leaves(value: object) -> Iterator[Path]:
    """Paths to suggest, when an object lacks a wanted one."""
    return (path for path in _paths(value, 3) if not isinstance(member(value, path), dict))


def member(value: Any, path: Path) -> Any:
    for key in path:
        value = value[key]
    return value


def _paths(value: object, depth: int) -> Iterator[Path]:
    if isinstance(value, dict):
        yield from zip(value)
        if depth > 1:
            for key, inner in value.items():
                yield from ((key, *path) for path in _paths(inner, depth - 1))
