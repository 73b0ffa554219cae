"""Bytes from a column of text: all at once if every cell is clean, or else cell by cell."""

import binascii
import contextlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .cells import Cells, Flaw
from .text import DECODERS


def decoded(cells: Cells, encoding: str) -> Cells:
    """The bytes that each cell stands for. A column that is not text is taken as it is."""
    if not cells.is_text:
        return cells
    if whole_column := _WHOLE_COLUMN.get(encoding):
        with contextlib.suppress(ValueError):
            return whole_column(cells)
    decode = DECODERS[encoding]
    return Cells.of([_decoded_cell(cell, decode) for cell in cells], is_text=False)


def cells_of(values: Sequence[Any], encoding: str) -> Cells:
    """A column of Python objects. Text among other kinds of them is decoded at once."""
    kinds = set(map(type, values))
    if kinds == {str}:
        return Cells.of_text(values)
    if kinds != {bytes}:
        values = [_decoded_value(value, DECODERS[encoding]) for value in values]
    return Cells.of(values, is_text=False)


def _decoded_value(value: object, decode: Callable[[str], bytes]) -> bytes | Flaw:
    if isinstance(value, str):
        return _decoded_cell(value.encode(errors="surrogatepass"), decode)
    return bytes(value) if isinstance(value, bytes | bytearray | memoryview) else Flaw.MISSING


def _decoded_cell(cell: bytes | Flaw, decode: Callable[[str], bytes]) -> bytes | Flaw:
    try:
        return cell if isinstance(cell, Flaw) else decode(cell.decode())
    except ValueError:
        return Flaw.UNDECODABLE


def _hex_column(cells: Cells) -> Cells:
    if (cells.offsets & 1).any():
        raise ValueError("a cell has half a byte")
    starts, stops = cells.offsets[:-1], cells.offsets[1:]
    has_prefix = starts < stops
    has_prefix[has_prefix] = cells.data.view("S2")[starts[has_prefix] >> 1] == b"0x"
    digits = (
        Cells.cut_from(cells.data, starts + 2 * has_prefix, stops) if has_prefix.any() else cells
    )
    data = np.frombuffer(binascii.a2b_hex(digits.data.data), np.uint8)
    return Cells(data, digits.offsets >> 1, cells.flaws, is_text=False)


def _utf8_column(cells: Cells) -> Cells:
    """Each cell is UTF-8 if their concatenation is, and none starts inside a character."""
    str(cells.data.data, "utf-8")
    if (cells.data[cells.offsets[:-1][cells.lengths() > 0]] >> 6 == 0b10).any():
        raise ValueError("a character is split between two cells")
    return Cells(cells.data, cells.offsets, cells.flaws, is_text=False)


_WHOLE_COLUMN = {"hex": _hex_column, "utf8": _utf8_column}
