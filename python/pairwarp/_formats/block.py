"""Rows as a reader hands them over."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

ARGUMENTS = ("pubkey", "message", "signature")


class Block(NamedTuple):
    """A few rows as they were read.

    Attributes:
        lines: where each row starts in its file.
        columns: the cells of each of ARGUMENTS: text to decode, bytes, or None where missing.
        faults: why a row could not be read at all, by its index. Such a row's cells are None.
    """

    lines: Sequence[int | None]
    columns: Sequence[Sequence[Any]]
    faults: Mapping[int, str]
