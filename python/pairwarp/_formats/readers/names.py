"""Finds columns by name, however the names are spelled."""

import re
from collections.abc import Sequence

from ..source import InputError


def missing(wanted: Sequence[str], present: Sequence[str]) -> list[str]:
    plain = set(map(_plain, present))
    return [name for name in wanted if _plain(name) not in plain]


def matches(wanted: str, present: Sequence[str]) -> list[int]:
    """The positions of the names that are spelled as `wanted`, or else nearly so."""
    exact = [i for i, name in enumerate(present) if name == wanted]
    return exact or [i for i, name in enumerate(present) if _plain(name) == _plain(wanted)]


def positions(wanted: Sequence[str], present: Sequence[str]) -> list[int]:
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


def not_found(wanted: Sequence[str], present: Sequence[str]) -> InputError:
    return InputError(
        f"no column named {_quoted(missing(wanted, present))}; the columns are "
        f"{_quoted(present) or 'none'} (choose with --pubkey-column, --message-column and "
        "--signature-column)"
    )


def require_distinct(wanted: Sequence[str], found: Sequence[object]) -> None:
    if len(set(found)) < len(found):
        raise InputError(f"one column cannot serve twice: {_quoted(wanted)}")


def _plain(name: str) -> str:
    """A column's name without case, spaces and punctuation: "Pub Key" is "pubkey"."""
    return re.sub(r"[\W_]", "", name).casefold() or name


def _quoted(names: Sequence[str]) -> str:
    shown = [repr(name if len(name) <= 24 else name[:21] + "...") for name in names[:20]]
    return ", ".join(shown + ["..."] * (len(names) > len(shown)))
