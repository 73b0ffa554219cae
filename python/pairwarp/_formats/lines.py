"""Cuts text into chunks of whole lines, which can be parsed side by side."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from .source import MAX_LINE, InputError

_LINE = re.compile(rb"[^\r\n]*")


class Chunk(NamedTuple):
    """Whole lines of UTF-8. A line ends in LF, CRLF or CR, or with the file.

    Attributes:
        numbers: of the lines, counted from 1.
        offset: of the first byte, in the file's text.
    """

    data: bytes
    numbers: range
    offset: int

    def lines(self) -> Iterator[str]:
        """With their endings. A byte that is not UTF-8 becomes a lone surrogate."""
        return io.TextIOWrapper(io.BytesIO(self.data), "utf-8", "surrogateescape", newline="")

    def without(self, lines: int) -> "Chunk":
        """What follows the first few lines."""
        size = sum(
            len(line.encode(errors="surrogateescape")) for line in islice(self.lines(), lines)
        )
        return Chunk(self.data[size:], self.numbers[lines:], self.offset + size)


def chunks(pieces: Iterable[bytes], line: int = 1, offset: int = 0) -> Iterator[Chunk]:
    """The same text, cut again at line endings. It starts at that line and offset.

    No piece may be longer than MAX_LINE, so that only a line which spans pieces can be.
    """
    held = b""  # The start of a line.
    for piece in pieces:
        if held.endswith(b"\r") and not piece.startswith(b"\n"):
            yield Chunk(held, range(line, line + 1), offset)
            line, offset, held = line + 1, offset + len(held), b""
        if len(held) + next(_LINE.finditer(piece)).end() > MAX_LINE:
            raise InputError(f"line {line} is longer than the limit of {MAX_LINE:,} bytes")
        cut = piece.rfind(b"\n") + 1
        cut = piece.rfind(b"\r", cut, -1) + 1 or cut  # A last CR may be half of a CRLF.
        if cut == 0:
            held += piece
            continue
        data, held = held + memoryview(piece)[:cut], piece[cut:]
        chunk = Chunk(data, range(line, line + _count_endings(data)), offset)
        line, offset = chunk.numbers.stop, offset + len(data)
        yield chunk
    if held:
        yield Chunk(held, range(line, line + 1), offset)


def _count_endings(text: bytes) -> int:
    octets = np.frombuffer(text, np.uint8)
    is_ending = octets == ord("\n")
    if b"\r" in text:
        is_return = octets == ord("\r")
        is_return[:-1] &= ~is_ending[1:]
        is_ending |= is_return
    return int(np.count_nonzero(is_ending))
