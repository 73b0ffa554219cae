"""Decodes records into batches of bytes, of bounded size, for the verifier."""

import base64
import string
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from .table import Record

ARGUMENTS = ("pubkey", "message", "signature")

_MAX_ROWS = 2**16
_MAX_CHARACTERS = 2**25
_PADDING = string.whitespace + "\"'\xa0\u200b\ufeff"


def _from_hex(cell: str) -> bytes:
    digits = cell.strip(_PADDING)
    # PostgreSQL exports bytes with the last of these prefixes.
    return bytes.fromhex(digits[2:] if digits.startswith(("0x", "0X", "\\x")) else digits)


def _from_base64(cell: str) -> bytes:
    digits = "".join(cell.strip(_PADDING).split())
    return base64.b64decode(digits + "=" * (-len(digits) % 4), altchars="-_", validate=True)


DECODERS: dict[str, Callable[[str], bytes]] = {
    "hex": _from_hex,
    "utf8": str.encode,
    "base64": _from_base64,
}


@dataclass
class Batch:
    """Rows in which a cell that could not be read is None, which no verifier finds valid."""

    lines: list[int] = field(default_factory=list)
    columns: list[list[bytes | None]] = field(default_factory=lambda: [[] for _ in ARGUMENTS])
    _faults: dict[int, tuple[str, str]] = field(default_factory=dict)

    def append(self, record: Record, encodings: tuple[str, ...]) -> None:
        row = len(self.lines)
        self.lines.append(record.line)
        if record.fault is not None:
            self._faults[row] = ("", record.fault)
            for column in self.columns:
                column.append(None)
            return
        for name, column, encoding, cell in zip(
            ARGUMENTS, self.columns, encodings, record.cells, strict=True
        ):
            try:
                column.append(DECODERS[encoding](cell))
            except ValueError:
                column.append(None)
                self._faults.setdefault(row, (name, f"{name}: not {encoding}"))

    def explain(self, row: int, reason: str) -> str:
        """The verifier's `reason` for a row, or why its cell is None if that is the cause."""
        argument, fault = self._faults.get(row, ("", reason))
        return fault if reason.startswith(argument) else reason


def batches(records: Iterable[Record], message_encoding: str) -> Iterator[Batch]:
    encodings = ("hex", message_encoding, "hex")
    batch, characters = Batch(), 0
    for record in records:
        batch.append(record, encodings)
        characters += sum(map(len, record.cells))
        if len(batch.lines) == _MAX_ROWS or characters >= _MAX_CHARACTERS:
            yield batch
            batch, characters = Batch(), 0
    if batch.lines:
        yield batch
