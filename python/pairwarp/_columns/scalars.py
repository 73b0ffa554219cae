"""Scalars, as the library's columns of big-endian numbers."""

import operator
from collections.abc import Iterable, Mapping, Set
from typing import SupportsIndex, TypeAlias

import numpy as np

from .. import _core
from .values import ByteArray, Tensor, as_column, from_tensor

Scalars: TypeAlias = Iterable[SupportsIndex] | ByteArray | Tensor


def as_scalars(name: str, value: object, order: int, *, reduce: bool = False) -> _core.Column:
    """Ints of any size or sign, or a (rows, width) uint8 array of big-endian numbers.

    The numbers are kept modulo `order`, in its width. With `reduce` they are all below it.
    """
    width = -(-order.bit_length() // 8)
    value = from_tensor(name, value)
    if np.ma.is_masked(value):
        raise ValueError(f"{name} must not be masked")
    if isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype == np.uint8:
        if value.shape[1] <= width and not reduce:
            padding = width - value.shape[1]
            return as_column(name, np.pad(value, ((0, 0), (padding, 0))) if padding else value)
        value = [int.from_bytes(row.tobytes(), "big") for row in value]
    if not isinstance(value, Iterable) or isinstance(
        value, bytes | bytearray | memoryview | str | Set | Mapping
    ):
        raise TypeError(
            f"{name} must be a sequence of ints or a (rows, width) uint8 array, "
            f"not {type(value).__name__}"
        )
    return as_column(name, [(operator.index(n) % order).to_bytes(width, "big") for n in value])
