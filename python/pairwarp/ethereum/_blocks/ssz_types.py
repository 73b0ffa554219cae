"""The types of Simple Serialize that blocks use. Each reads its values, and gives their roots.

A value is an int, bytes, a list, or a dict of fields. Bits stay packed in bytes, as they are in SSZ
and in JSON. Reading checks the structure. Only `root` checks how long bytes and bits are, so that
one signature or bit list of a wrong length leaves the rest of its block readable.
"""

import struct
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..._formats.fields import FieldError, as_octets, as_uint
from ..._result import Status
from .._ssz import merkleize, mix_in_length

_T = TypeVar("_T")
_OFFSET_SIZE = 4


class Type(Protocol):
    """A FieldError from any method starts with the path to the fault, as in ".body.graffiti: "."""

    @property
    def size(self) -> int | None:
        """In SSZ, or None if that varies. `decode` is given no other number of bytes."""

    def decode(self, data: memoryview, /) -> Any: ...
    def from_json(self, value: object, /) -> Any: ...
    def root(self, value: Any, /) -> bytes: ...


class Uint:
    def __init__(self, size: int) -> None:
        self.size = size

    def decode(self, data: memoryview) -> int:
        return int.from_bytes(data, "little")

    def from_json(self, value: object) -> int:
        # A float may be the rounding of some other number.
        if isinstance(value, float) or (number := as_uint(value, 8 * self.size)) is None:
            raise malformed(f"not a whole number from 0 to 2^{8 * self.size} - 1")
        return number

    def root(self, value: int) -> bytes:
        return value.to_bytes(32, "little")


class _Octets:
    def decode(self, data: memoryview) -> bytes:
        return bytes(data)

    def from_json(self, value: object) -> bytes:
        if (octets := as_octets(value)) is None:
            raise malformed("not hex")
        return octets


class ByteVector(_Octets):
    def __init__(self, size: int) -> None:
        self.size = size

    def root(self, value: bytes) -> bytes:
        if len(value) != self.size:
            raise _wrong_length(f"{len(value)} bytes, not {self.size}")
        if self.size <= 32:
            return value.ljust(32, b"\0")
        return merkleize(value, _chunks(8 * self.size))


class ByteList(_Octets):
    size = None

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def root(self, value: bytes) -> bytes:
        if len(value) > self._limit:
            raise _wrong_length(f"{len(value):,} bytes, past the limit of {self._limit:,}")
        return mix_in_length(merkleize(value, _chunks(8 * self._limit)), len(value))


class Bitvector(_Octets):
    def __init__(self, length: int) -> None:
        self.size, self._length = -(-length // 8), length

    def bits(self, value: bytes) -> NDArray[np.bool_]:
        if len(value) != self.size or int.from_bytes(value, "little") >> self._length:
            raise _wrong_length(f"not {self._length} bits")
        return _unpacked(value, self._length)

    def root(self, value: bytes) -> bytes:
        return merkleize(_packed(self.bits(value)), _chunks(self._length))


class Bitlist(_Octets):
    """Its last byte's highest one is no part of it, and marks its end."""

    size = None

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def bits(self, value: bytes) -> NDArray[np.bool_]:
        if not value or value[-1] == 0:
            raise _wrong_length("no bit marks the end")
        length = 8 * (len(value) - 1) + value[-1].bit_length() - 1
        if length > self._limit:
            raise _wrong_length(f"{length:,} bits, past the limit of {self._limit:,}")
        return _unpacked(value, length)

    def root(self, value: bytes) -> bytes:
        bits = self.bits(value)
        return mix_in_length(merkleize(_packed(bits), _chunks(self._limit)), len(bits))


class List:
    size: int | None = None

    def __init__(self, item: Type, limit: int) -> None:
        self.item, self._limit = item, limit

    def decode(self, data: memoryview) -> list[Any]:
        if size := self.item.size:
            self._check_count(whole_items(data, size))
            parts = [data[start : start + size] for start in range(0, len(data), size)]
        elif data:
            count = max(int.from_bytes(data[:_OFFSET_SIZE], "little") // _OFFSET_SIZE, 1)
            if count * _OFFSET_SIZE > len(data):
                raise malformed("its offsets run past its end")
            self._check_count(count)
            parts = _cut(data, struct.unpack_from(f"<{count}I", data), count * _OFFSET_SIZE)
        else:
            parts = []
        return _for_items(self.item.decode, parts)

    def from_json(self, value: object) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise malformed("not a list")
        self._check_count(len(value))
        return _for_items(self.item.from_json, value)

    def root(self, value: list[Any]) -> bytes:
        return mix_in_length(self._root_of_items(value), len(value))

    def _root_of_items(self, value: list[Any]) -> bytes:
        if isinstance(item := self.item, Uint):
            packed = b"".join([number.to_bytes(item.size, "little") for number in value])
            return merkleize(packed, _chunks(8 * item.size * self._limit))
        return merkleize(b"".join(_for_items(item.root, value)), self._limit)

    def _check_count(self, count: int) -> None:
        if count > self._limit:
            raise _wrong_length(f"{count:,} items, past the limit of {self._limit:,}")


class Vector(List):
    """Of items that have a fixed size."""

    def __init__(self, item: ByteVector, length: int) -> None:
        super().__init__(item, length)
        self.size = item.size * length

    def root(self, value: list[Any]) -> bytes:
        if len(value) != self._limit:
            raise _wrong_length(f"{len(value)} items, not {self._limit}")
        return self._root_of_items(value)


class Container:
    def __init__(self, **fields: Type) -> None:
        self.fields = fields
        self._layout = Layout({name: kind.size for name, kind in fields.items()})
        self.size = self._layout.size

    def decode(self, data: memoryview) -> dict[str, Any]:
        return dict(
            zip(self.fields, self._for_fields("decode", self._layout.split(data)), strict=True)
        )

    def from_json(self, value: object) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise malformed("not an object")
        if missing := [name for name in self.fields if name not in value]:
            raise _deeper(f".{missing[0]}", malformed("missing"))
        # No signature would cover it, though a reader might think so.
        if unknown := [name for name in value if name not in self.fields]:
            raise malformed(f"{ascii(unknown[0])[:40]} is none of its fields")
        return dict(zip(self.fields, self._for_fields("from_json", value), strict=True))

    def root(self, value: Mapping[str, Any]) -> bytes:
        return merkleize(b"".join(self._for_fields("root", value)), len(self.fields))

    def _for_fields(self, method: str, values: Mapping[str, Any]) -> list[Any]:
        results = []
        for name, kind in self.fields.items():
            try:
                results.append(getattr(kind, method)(values[name]))
            except FieldError as error:
                raise _deeper(f".{name}", error) from None
        return results


class Layout:
    """Where a container's fields lie. One whose size varies has an offset in the fixed part."""

    def __init__(self, sizes: Mapping[str, int | None]) -> None:
        self._places: dict[str, slice] = {}
        self._fixed_size = 0
        for name, size in sizes.items():
            start, self._fixed_size = self._fixed_size, self._fixed_size + (size or _OFFSET_SIZE)
            self._places[name] = slice(start, self._fixed_size)
        self._varying = [name for name, size in sizes.items() if size is None]
        self.size = None if self._varying else self._fixed_size

    def split(self, data: memoryview) -> dict[str, memoryview]:
        if len(data) < self._fixed_size:
            raise malformed(f"cut short: {len(data):,} bytes, of {self._fixed_size:,} or more")
        parts = {name: data[place] for name, place in self._places.items()}
        if self._varying:
            offsets = [int.from_bytes(parts[name], "little") for name in self._varying]
            parts.update(zip(self._varying, _cut(data, offsets, self._fixed_size), strict=True))
        return parts


def inside(step: str, method: Callable[[Any], _T], value: object) -> _T:
    """`method(value)`, for a value that `step` leads to."""
    try:
        return method(value)
    except FieldError as error:
        raise _deeper(step, error) from None


def whole_items(data: memoryview, size: int) -> int:
    if len(data) % size:
        raise malformed(f"cut short: {len(data):,} bytes, for items of {size}")
    return len(data) // size


def _cut(data: memoryview, offsets: Iterable[int], start: int) -> list[memoryview]:
    """The parts that offsets mark. They must cover all from `start` on, each byte once."""
    bounds = [*offsets, len(data)]
    if bounds[0] != start:
        raise malformed(f"its first offset is {bounds[0]:,}, not {start:,}")
    if max(bounds) > len(data):
        raise malformed(f"cut short: an offset of {max(bounds):,} overruns {len(data):,} bytes")
    if bounds != sorted(bounds):
        raise malformed("its offsets are out of order")
    return [data[begin:end] for begin, end in pairwise(bounds)]


def _for_items(method: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    results: list[Any] = []
    try:
        for item in items:
            results.append(method(item))
    except FieldError as error:
        raise _deeper(f"[{len(results)}]", error) from None
    return results


def _chunks(bits: int) -> int:
    return -(-bits // 256)


def _unpacked(value: bytes, length: int) -> NDArray[np.bool_]:
    return np.unpackbits(np.frombuffer(value, np.uint8), count=length, bitorder="little").view(bool)


def _packed(bits: NDArray[np.bool_]) -> bytes:
    return np.packbits(bits, bitorder="little").tobytes()


def malformed(cause: str) -> FieldError:
    return FieldError(Status.BAD_ENCODING, f": {cause}")


def _wrong_length(cause: str) -> FieldError:
    return FieldError(Status.BAD_LENGTH, f": {cause}")


def _deeper(step: str, error: FieldError) -> FieldError:
    return FieldError(error.finding.status, step + error.finding.reason)
