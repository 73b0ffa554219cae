"""Indices, of keys in a KeySet or of cells, as the library's columns."""

import operator
from collections.abc import Iterable, Mapping, Set
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .values import arrow_of, from_tensor, is_null

Indices: TypeAlias = Iterable[SupportsIndex | None] | NDArray[np.integer[Any]]


def as_indices(name: str, value: Any) -> _core.Column:
    """Integers of any size or sign: one that is no index is a fault of its row."""
    if arrow := arrow_of(value):
        if not arrow.types.is_integer(value.type):
            return as_indices(name, value.to_pylist())
        column = as_indices(name, np.asarray(value.fill_null(0)))
        return column.with_nulls(np.asarray(value.is_null()).view(np.uint8))
    value = from_tensor(name, value)
    if isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "iu":
        column = _column_of(value)
        if isinstance(value, np.ma.MaskedArray):
            return column.with_nulls(np.ma.getmaskarray(value).astype(np.uint8))
        return column
    if not isinstance(value, Iterable) or isinstance(
        value, str | bytes | bytearray | Set | Mapping
    ):
        raise TypeError(_complaint(name, value))

    rows = list(value)
    if set(map(type, rows)) <= {int} and (array := np.array(rows)).dtype.kind == "i":
        return _column_of(array)
    nulls = np.fromiter(map(is_null, rows), np.uint8, len(rows))
    numbers = [0 if null else _index(name, row) for row, null in zip(rows, nulls, strict=True)]
    return _column_of(np.array(numbers, np.int64)).with_nulls(nulls)


def _column_of(array: NDArray[Any]) -> _core.Column:
    numbers = np.ascontiguousarray(array, np.int64)  # a uint64 that does not fit turns negative
    return _core.Column.fixed(numbers.view(np.uint8).reshape(len(numbers), 8))


def _index(name: str, row: Any) -> int:
    row = from_tensor(name, row)
    # A mask of booleans would otherwise name the keys 0 and 1.
    if np.ndim(row) > 0 or isinstance(row, bool | np.bool_) or not isinstance(row, SupportsIndex):
        raise TypeError(_complaint(name, row))
    number = operator.index(row)
    return number if 0 <= number < 2**63 else -1


def _complaint(name: str, value: object) -> str:
    condition = "with keys=, " if name == "pubkeys" else ""
    return f"{condition}{name} must hold indices, not {type(value).__name__}"
