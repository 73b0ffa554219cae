"""Columns that have a list in each row."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .. import _core
from .indices import Indices
from .values import ByteArray, Column, arrow_of, as_offsets, from_tensor, is_null


@dataclass(frozen=True, eq=False)
class Ragged:
    """A list a row, with no Python object for each: row i is values[offsets[i]:offsets[i + 1]].

    The offsets start at 0, never fall, and end at len(values).
    """

    __module__ = "pairwarp"

    values: Column | Indices
    offsets: ArrayLike


RaggedColumn: TypeAlias = Ragged | Iterable[Column | Indices | None]


def as_lists(
    name: str, value: object, as_values: Callable[[str, object], _core.Column]
) -> _core.Lists:
    """The argument called `name` as lists, whose values `as_values` converts."""
    if isinstance(value, Ragged):
        ragged, nulls = value, np.zeros(0, np.uint8)
    elif arrow := arrow_of(value):
        ragged, nulls = _from_arrow(name, value, arrow)
    else:
        ragged, nulls = _from_rows(name, _listed(name, value))
    offsets = as_offsets(ragged.offsets)
    if offsets is None:
        raise TypeError(f"{name} needs offsets: one more than it has rows")
    return _core.Lists(as_values(name, ragged.values), offsets, nulls)


def _with_sizes(values: Any, sizes: ArrayLike) -> Ragged:
    return Ragged(values, np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)]))


def _from_arrow(name: str, array: Any, arrow: Any) -> tuple[Ragged, ByteArray]:
    if not str(array.type).startswith(("list<", "large_list<", "fixed_size_list<")):
        raise TypeError(f"{name} must be an Arrow list column, not {array.type}")
    array = array.cast(arrow.large_list(array.type.value_type))
    if isinstance(array, arrow.ChunkedArray):
        array = array.combine_chunks()
    sizes = np.asarray(array.value_lengths().fill_null(0))
    return _with_sizes(array.flatten(), sizes), np.asarray(array.is_null()).view(np.uint8)


def _from_rows(name: str, rows: Any) -> tuple[Ragged, ByteArray]:
    nulls = np.fromiter(map(is_null, rows), np.uint8, len(rows))
    lists = [() if nulls[i] else _listed(f"{name}[{i}]", row) for i, row in enumerate(rows)]
    filled = [row for row in lists if len(row) > 0]
    kinds = {(row.dtype, row.shape[1:]) if isinstance(row, np.ndarray) else None for row in filled}
    if len(kinds) == 1 and None not in kinds:
        join: Any = np.ma.concatenate if any(map(np.ma.is_masked, filled)) else np.concatenate
        values = join(filled)
    elif any(isinstance(row, np.ndarray) and row.dtype.kind == "S" for row in filled):
        # NumPy would strip the zeros that end each value.
        raise TypeError(f"{name} mixes S arrays with other lists: use one kind")
    else:
        values = list(itertools.chain.from_iterable(filled))
    return _with_sizes(values, [len(row) for row in lists]), nulls


def _listed(name: str, value: object) -> Any:
    value = from_tensor(name, value)
    if isinstance(value, np.ndarray) and value.ndim > 0:
        return value
    if isinstance(value, Iterable) and not isinstance(
        value, str | bytes | bytearray | memoryview | Set | Mapping
    ):
        return list(value)
    raise TypeError(f"{name} must be a list, not {type(value).__name__}")
