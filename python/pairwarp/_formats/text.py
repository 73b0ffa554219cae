"""Bytes from the text that stands for them. Text that stands for none is a ValueError."""

import base64
import string
from collections.abc import Callable

_PADDING = string.whitespace + "\"'\xa0\u200b\ufeff"


def from_hex(text: str, prefixes: tuple[str, ...] = ("0x", "0X")) -> bytes:
    """Digits in either case, after at most one of `prefixes`, which have two characters each."""
    return bytes.fromhex(text[2:] if text.startswith(prefixes) else text)


def _from_hex_cell(cell: str) -> bytes:
    """Allows for what exports add to a table's cell, which is no part of a record's field."""
    # ="0012" keeps a spreadsheet from reading digits as a number, and \x is PostgreSQL's.
    return from_hex(cell.removeprefix('="').strip(_PADDING), ("0x", "0X", "\\x"))


def _from_base64_cell(cell: str) -> bytes:
    digits = "".join(cell.strip(_PADDING).split())
    return base64.b64decode(digits + "=" * (-len(digits) % 4), altchars="-_", validate=True)


DECODERS: dict[str, Callable[[str], bytes]] = {
    "hex": _from_hex_cell,
    "utf8": str.encode,
    "base64": _from_base64_cell,
}
POINT_ENCODINGS = ("hex", "base64")
