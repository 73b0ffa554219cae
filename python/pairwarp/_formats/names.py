"""Finds columns by name, however the names are spelled. "a.b" also names b inside a."""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from .source import InputError

Path: TypeAlias = tuple[str, ...]
"""A column's name, after those of the objects that it is inside."""


class MissingColumnError(InputError):
    """A file that lacks a wanted column."""


def not_found(wanted: Sequence[str], present: Sequence[Path]) -> MissingColumnError:
    absent, there = _quoted(missing(wanted, present)), _quoted(map(".".join, present))
    return MissingColumnError(f"no column named {absent}; the columns are {there or 'none'}")


def matches(name: str, present: Sequence[Path]) -> list[int]:
    """The position of every column that `name` could mean. No spelling wins over another."""
    meanings = (_plain(name),), tuple(map(_plain, name.split(".")))
    return [i for i, path in enumerate(present) if tuple(map(_plain, path)) in meanings]


def missing(wanted: Sequence[str], present: Sequence[Path]) -> list[str]:
    return [name for name in wanted if not matches(name, present)]


def positions(wanted: Sequence[str], present: Sequence[Path]) -> list[int]:
    """Where each wanted column is, or an InputError that says what to do about it."""
    if missing(wanted, present):
        raise not_found(wanted, present)
    found = []
    for name in wanted:
        first, *others = matches(name, present)
        if others:
            numbers = " and ".join(str(i + 1) for i in [first, *others])
            raise InputError(f"columns {numbers} are all named {name!r}: rename all but one")
        found.append(first)
    require_distinct(wanted, found)
    return found


def require_distinct(wanted: Sequence[str], found: Sequence[object]) -> None:
    if len(set(found)) < len(found):
        raise InputError(f"one column cannot serve twice: {_quoted(wanted)}")


@functools.lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    """A name without case, spaces and punctuation: "Pub Key" is "pubkey"."""
    return re.sub(r"[\W_]", "", name).casefold() or name


def _quoted(names: Iterable[str]) -> str:
    shown = [repr(name if len(name) <= 32 else name[:29] + "...") for name in names]
    return ", ".join(shown[:20] + ["..."] * (len(shown) > 20))
