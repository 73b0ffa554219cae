"""Turns whatever a caller holds into the library's columns."""

from .values import (
    ByteArray,
    BytesLike,
    Column,
    as_bytes,
    as_column,
    as_columns,
    as_offsets,
    as_tag,
)

__all__ = [
    "ByteArray",
    "BytesLike",
    "Column",
    "as_bytes",
    "as_column",
    "as_columns",
    "as_offsets",
    "as_tag",
]
