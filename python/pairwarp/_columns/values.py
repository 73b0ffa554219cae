"""Columns that have bytes in each row, without a copy where possible."""

import math
import sys
from collections.abc import Iterable, Mapping, Set
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core

BytesLike: TypeAlias = bytes | bytearray | memoryview
ByteArray: TypeAlias = NDArray[np.uint8]


class Tensor(Protocol):
    """An array of PyTorch, JAX, or any other library that has DLPack."""

    def __dlpack__(self) -> object: ...


Column: TypeAlias = Iterable[BytesLike | ByteArray | Tensor | None] | NDArray[Any] | Tensor

_MAY_BE_ONE_VALUE = frozenset({"pubkeys", "messages", "g1", "g2", "points", "commitments", "zs"})

# NumPy pads the short values of an `S` array with zeros, and forgets their lengths.
_CHANGED_BY_PADDING = frozenset({"messages", "calldata", "zs", "ys", "blobs", "cells"})
_INFINITY_NEEDS_A_FLAG = frozenset({"pubkeys", "signatures", "shares"})  # in Zcash's encoding
_ZCASH_WIDTHS = (48, 96, 192)
_UNLIKELY_ZEROS = 8  # bytes at the end of a point that is not special, once in 2^64 times


def as_columns(**arguments: Column | BytesLike | _core.Column) -> list[_core.Column]:
    """A call's arguments as columns of one length. A single value stands for every row."""
    columns = {
        name: as_column(name, value)
        for name, value in arguments.items()
        if not (name in _MAY_BE_ONE_VALUE and _is_one_value(value))
    }
    if not columns:
        raise _one_value_error(next(iter(arguments)))
    rows, *others = {len(column) for column in columns.values()}
    if others:
        lengths = ", ".join(f"{name} has {len(column)}" for name, column in columns.items())
        raise ValueError(f"the columns have different numbers of rows: {lengths}")
    return [
        columns[name] if name in columns else _core.Column.repeated(_octets(value), rows)
        for name, value in arguments.items()
    ]


def as_column(name: str, value: object) -> _core.Column:
    """The argument called `name` as a column, or a TypeError that says what to pass instead."""
    if isinstance(value, _core.Column):
        return value
    if isinstance(value, str):
        raise _text_error(name)
    if _is_one_value(value):
        raise _one_value_error(name)
    value = np.asarray(value) if isinstance(value, memoryview) else from_tensor(name, value)
    if isinstance(value, np.ndarray) and value.dtype != object:
        return _from_numpy(name, value)
    if arrow := arrow_of(value):
        return _from_arrow(name, value, arrow)
    if isinstance(value, Iterable) and not isinstance(value, Set | Mapping):
        return _from_rows(name, list(value))
    raise TypeError(f"{name} must be a sequence or an array of rows, not {type(value).__name__}")


def as_tag(name: str, value: BytesLike) -> bytes:
    """A domain separation tag."""
    if isinstance(value, str):
        raise TypeError(f"{name} must be bytes, not str: use {name}.encode()")
    return memoryview(value).tobytes()


def as_bytes(name: str, value: BytesLike) -> bytes:
    """One value that users are likely to hold in hex."""
    if isinstance(value, str):
        raise _text_error(name)
    return memoryview(value).tobytes()


def as_offsets(offsets: ArrayLike | None) -> NDArray[np.uint64] | None:
    """A private copy, so that no other thread can change them once the library has checked."""
    if offsets is None:
        return None
    array = np.asarray(from_tensor("offsets", offsets))
    if np.ma.is_masked(offsets):
        raise ValueError("offsets must not be masked")
    if array.ndim != 1 or (array.size > 0 and array.dtype.kind not in "iu"):
        raise TypeError("offsets must be a flat sequence of 64-bit integers")
    if (array < 0).any():
        raise ValueError("offsets must not be negative")
    return array.astype(np.uint64)


def arrow_of(value: object) -> Any:
    """pyarrow if `value` is one of its arrays, or None. Whoever holds one has imported it."""
    arrow = sys.modules.get("pyarrow")
    return arrow if arrow and isinstance(value, arrow.Array | arrow.ChunkedArray) else None


def from_tensor(name: str, value: Any) -> Any:
    """A NumPy view of another library's tensor, through DLPack. Any other value is unchanged."""
    if not hasattr(value, "__dlpack__") or isinstance(value, np.ndarray) or arrow_of(value):
        return value
    try:
        return np.from_dlpack(value)
    except (BufferError, RuntimeError) as error:
        raise TypeError(f"{name} must be a tensor of integers on the CPU: {error}") from None


def _is_one_value(value: object) -> bool:
    return isinstance(value, bytes | bytearray) or (
        isinstance(value, memoryview) and value.ndim == 1
    )


def _octets(value: Any) -> ByteArray:
    return np.frombuffer(bytes(value), np.uint8)


def _text_error(name: str) -> TypeError:
    return TypeError(
        f"{name} must be bytes, not str: decode hex with "
        'bytes.fromhex(text.removeprefix("0x")), or encode text with text.encode()'
    )


def _one_value_error(name: str) -> TypeError:
    return TypeError(f"{name} must have one value a row: put a single value in a list")


def _from_numpy(name: str, array: NDArray[Any]) -> _core.Column:
    if array.dtype.kind in "UT":
        raise _text_error(name)
    if array.dtype.kind == "S" and array.ndim == 1:
        column = _from_padded(name, np.ascontiguousarray(array))
    elif array.dtype == np.uint8 and array.ndim == 2:
        column = _core.Column.fixed(np.ascontiguousarray(array))
    else:
        raise TypeError(
            f"{name} must be a (rows, width) uint8 array, not a {array.shape} {array.dtype} one; "
            "for a single value, pass bytes"
        )
    if not np.ma.is_masked(array):
        return column
    nulls = np.ma.getmaskarray(array).reshape(len(array), -1).any(axis=1)
    return column.with_nulls(np.asarray(nulls, np.uint8))


def _from_padded(name: str, array: NDArray[np.bytes_]) -> _core.Column:
    """An `S` array. One point in 256 ends in a zero, so a row's last zeros are taken for its own.

    A long run of them would make a short value into infinity, which satisfies any pairing check.
    Such a row has the length that NumPy gives it.
    """
    if name in _CHANGED_BY_PADDING:
        raise TypeError(
            f"{name} cannot be an {array.dtype} array, because NumPy pads short values "
            "with zeros: pass a list of bytes, or a (rows, width) uint8 array"
        )
    rows = array.view(np.uint8).reshape(len(array), array.itemsize)
    whole = np.asarray(rows[:, -_UNLIKELY_ZEROS:].any(axis=1))
    if (name in _INFINITY_NEEDS_A_FLAG and array.itemsize in _ZCASH_WIDTHS) or whole.all():
        return _core.Column.fixed(rows)
    return _from_rows(name, [row if whole[i] else array[i] for i, row in enumerate(rows)])


def _from_arrow(name: str, array: Any, arrow: Any) -> _core.Column:
    """Reads the buffers of Arrow's columnar format: validity, then offsets if any, then data."""
    kind = array.type.value_type if arrow.types.is_dictionary(array.type) else array.type
    if "string" in str(kind):
        raise _text_error(name)
    if not str(kind).startswith(("binary", "large_binary", "fixed_size_binary", "null")):
        raise TypeError(f"{name} must be an Arrow binary column, not {array.type}")
    if len(array) == 0:
        return _from_rows(name, [])
    if not arrow.types.is_fixed_size_binary(array.type):
        array = array.cast(arrow.large_binary())  # From binary, this widens only the offsets.
    if isinstance(array, arrow.ChunkedArray):
        array = array.chunk(0) if array.num_chunks == 1 else arrow.concat_arrays(array.chunks)

    start, rows, buffers = array.offset, len(array), array.buffers()
    data = np.frombuffer(buffers[-1] or b"", np.uint8)
    if arrow.types.is_fixed_size_binary(array.type):
        width = array.type.byte_width
        column = _core.Column.fixed(data[start * width :][: rows * width].reshape(rows, width))
    else:
        offsets = np.frombuffer(buffers[1], np.uint64, rows + 1, offset=8 * start)
        column = _core.Column.variable(data[offsets[0] : offsets[-1]], offsets - offsets[0])
    if array.null_count == 0:
        return column
    return column.with_nulls(array.is_null().to_numpy(zero_copy_only=False).view(np.uint8))


def _from_rows(name: str, rows: list[Any]) -> _core.Column:
    nulls = None
    if not set(map(type, rows)) <= {bytes}:
        nulls = np.array([is_null(row) or np.ma.is_masked(row) for row in rows], np.uint8)
        rows = [b"" if nulls[i] else _row_bytes(name, i, row) for i, row in enumerate(rows)]
    offsets = np.zeros(len(rows) + 1, np.uint64)
    np.cumsum(np.fromiter(map(len, rows), np.uint64, len(rows)), out=offsets[1:])
    column = _core.Column.variable(_octets(b"".join(rows)), offsets)
    return column if nulls is None else column.with_nulls(nulls)


def is_null(row: object) -> bool:
    """None, or one of the ways in which NumPy and pandas mark a missing value."""
    return (
        row is None
        or row is np.ma.masked
        or (isinstance(row, float) and math.isnan(row))
        or row is getattr(sys.modules.get("pandas"), "NA", None)
    )


def _row_bytes(name: str, index: int, row: Any) -> bytes:
    if isinstance(row, str):
        raise _text_error(f"{name}[{index}]")
    row = from_tensor(f"{name}[{index}]", row)
    try:
        view = memoryview(row)
    except TypeError:
        view = None
    if view is None or view.ndim != 1 or view.itemsize != 1:
        raise TypeError(f"{name}[{index}] must be bytes, not {type(row).__name__}")
    return view.tobytes()
