"""Reads the fields of a JSON object, in the spellings that different tools give them."""

import functools
import numbers
import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from .._result import Finding, Status
from .text import from_hex

_T = TypeVar("_T")
_INTEGER = re.compile(r"(?P<decimal>[0-9]{1,78})|0[xX](?P<hex>[0-9a-fA-F]{1,64})")


class FieldError(ValueError):
    """A field that cannot be read."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.finding = Finding(status, reason)


class Fields:
    """A record's fields by name, without regard to case or underscores. A null is no field."""

    def __init__(self, record: object) -> None:
        if not isinstance(record, Mapping):
            raise FieldError(Status.BAD_ENCODING, "the record is not an object")
        self._values: dict[str, list[object]] = {}
        for name, value in record.items():
            if isinstance(name, str) and value is not None:
                self._values.setdefault(_plain(name), []).append(value)

    def __contains__(self, name: str) -> bool:
        return _plain(name) in self._values

    def inner(self, name: str) -> "Fields":
        """The fields of an object in this one."""
        return Fields(self._read(name, _as_object, "an object"))

    def text(self, name: str) -> str:
        return self._read(name, _as_text, "text")

    def octets(self, name: str, size: int | None = None) -> bytes:
        """Bytes, or hex with or without 0x."""
        value = self._read(name, as_octets, "hex")
        if size is not None and len(value) != size:
            raise FieldError(Status.BAD_LENGTH, f"{name}: {len(value)} bytes, not {size}")
        return value

    def items(self, name: str) -> list[object]:
        return self._read(name, lambda value: value if isinstance(value, list) else None, "a list")

    def uint64(self, name: str) -> int:
        """A number, or the same in a string."""
        return self._read(name, as_uint, "a whole number from 0 to 2^64 - 1")

    def _read(self, name: str, convert: Callable[[object], _T | None], kind: str) -> _T:
        if (given := self._values.get(_plain(name))) is None:
            raise FieldError(Status.BAD_ENCODING, f"{name}: missing")
        if (value := convert(given[0])) is None:
            raise FieldError(Status.BAD_ENCODING, f"{name}: not {kind}")
        # Another program might read the spelling that we did not verify.
        if len(given) > 1 and any(convert(other) != value for other in given):
            raise FieldError(Status.INCONSISTENT, f"{name}: given twice, with different values")
        return value


def as_octets(value: object) -> bytes | None:
    if not isinstance(value, str):
        return bytes(value) if isinstance(value, bytes | bytearray | memoryview) else None
    try:
        return from_hex(value.strip())
    except ValueError:
        return None


def _as_object(value: object) -> Mapping[object, object] | None:
    return value if isinstance(value, Mapping) else None


def _as_text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def as_uint(value: object, bits: int = 64) -> int | None:
    if isinstance(value, str) and (digits := _INTEGER.fullmatch(value.strip())):
        number = int(digits["decimal"]) if digits["decimal"] else int(digits["hex"], 16)
    elif isinstance(value, float) and value.is_integer() and value < 2**53:
        number = int(value)  # A larger float may have been rounded.
    elif isinstance(value, numbers.Integral) and not isinstance(value, bool):
        number = int(value)
    else:
        return None
    return number if 0 <= number < 1 << bits else None


@functools.lru_cache(maxsize=256)
def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()
