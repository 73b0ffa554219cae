"""Reads beacons as drand serves them, and as Filecoin's blocks hold them."""

import base64
import hashlib
from typing import NamedTuple

from .. import _core
from .._columns import Column, as_column
from .._formats.fields import FieldError, Fields
from .._records import Row, agreed, if_readable
from .._result import Status
from ._links import Links


class Beacon(NamedTuple):
    """What is left to know of a whole record, once its signature has been checked."""

    wrong_randomness: bool
    borrowed_previous: bool


class BeaconReader:
    """Reads the records of one chain in turn, and keeps their `links` if it is chained."""

    def __init__(self, key: bytes, chained: bool) -> None:
        self.links = Links()
        self._key, self._chained = key, chained
        self._recent: dict[int, bytes] = {}  # signatures by round, for Filecoin's entries

    def read(self, fields: Fields, row: Row) -> Beacon:
        row.pubkey = self._key
        number = fields.uint64("round")
        borrows = self._chained and _is_entry(fields) and "previous_signature" not in fields
        if borrows:
            self._remember(number, _signature(fields))  # for the next, even if this one fails
            previous = self._signature_before(number)
        else:
            previous = fields.octets("previous_signature") if self._chained else b""
        row.message = previous + number.to_bytes(8, "big")  # See `digests`.
        row.signature = signature = _signature(fields)

        randomness = _sha256(signature)
        wrong = "randomness" in fields and fields.octets("randomness", 32) != randomness
        if self._chained:
            self.links.add(row.index, number, _sha256(previous), randomness)
            self._remember(number, signature)
        return Beacon(wrong, borrows)

    def _signature_before(self, number: int) -> bytes:
        """An entry of Filecoin's leaves its previous signature to the entry before it."""
        if number - 1 not in self._recent:
            raise FieldError(
                Status.BAD_ENCODING,
                f"previous_signature: missing, and the entry before is not round {number - 1}",
            )
        return self._recent[number - 1]

    def _remember(self, number: int, signature: bytes) -> None:
        """Keeps the round before too, because every block of a tipset has the same entries."""
        before = self._recent.get(number - 1)
        self._recent = {number: signature} | ({} if before is None else {number - 1: before})


def digests(texts: list[bytes | None], *, uses_keccak: bool) -> Column:
    """The messages that rounds sign, from what the reader put in their rows."""
    if not uses_keccak:
        return [None if text is None else _sha256(text) for text in texts]
    found = _core.keccak256(as_column("messages", [text or b"" for text in texts]))
    return [None if text is None else row.tobytes() for text, row in zip(texts, found, strict=True)]


def _is_entry(fields: Fields) -> bool:
    """Whether a record is Filecoin's, with `Data` in base64 for drand's `signature` in hex."""
    return "Data" in fields and "signature" not in fields


def _signature(fields: Fields) -> bytes:
    if _is_entry(fields):
        if (data := _data(fields)) is None:
            raise FieldError(Status.BAD_ENCODING, "Data: not base64")
        return data
    signature = fields.octets("signature")
    # Filecoin would read a second signature that we did not verify. Other data is the user's own.
    if "Data" in fields and (data := _data(fields)) and len(data) == len(signature):
        return agreed({"signature": signature, "Data": data})
    return signature


def _data(fields: Fields) -> bytes | None:
    if (text := if_readable(fields.text, "Data")) is None:
        return None
    try:
        return base64.b64decode(text.strip(), validate=True)
    except ValueError:
        return None


def _sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
