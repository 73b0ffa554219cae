"""Cuts text into chunks of whole lines, which can be parsed side by side."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .source import MAX_LINE, InputError, Text

_STRIDE = 2**18
_LF, _CR = b"\n\r"
_LINE = re.compile(rb"[^\r\n]*")


class Chunk(NamedTuple):
    """Whole lines of UTF-8. A line ends in LF, CRLF or CR, or with the file.

    Attributes:
        numbers: of the lines, counted from 1.
        offset: of the first byte, in the file's text.
    """

    data: Text
    numbers: range
    offset: int

    def lines(self) -> Iterator[str]:
        """With their endings. A byte that is not UTF-8 becomes a lone surrogate."""
        return io.TextIOWrapper(io.BytesIO(self.data), "utf-8", "surrogateescape", newline="")

    def without(self, lines: int) -> "Chunk":
        """What follows the first few lines."""
        size = len("".join(islice(self.lines(), lines)).encode(errors="surrogateescape"))
        return Chunk(self.data[size:], self.numbers[lines:], self.offset + size)


def chunks(pieces: Iterable[Text], line: int = 1, offset: int = 0) -> Iterator[Chunk]:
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
        data = held + memoryview(piece)[:cut] if held or cut < len(piece) else piece
        held = bytes(piece[cut:])
        chunk = Chunk(data, range(line, line + _count_endings(data)), offset)
        line, offset = chunk.numbers.stop, offset + len(data)
        yield chunk
    if held:
        yield Chunk(held, range(line, line + 1), offset)


def positions_of(octet: int, text: Text) -> NDArray[np.intp]:
    found = (np.flatnonzero(is_it) + i * _STRIDE for i, is_it in enumerate(_compared(octet, text)))
    return np.concatenate(list(found))


def _count_endings(text: Text) -> int:
    count = sum(map(np.count_nonzero, _compared(_LF, text)))
    if _CR in text:
        following = np.frombuffer(text, np.uint8).take(positions_of(_CR, text) + 1, mode="clip")
        count += int(np.count_nonzero(following != _LF))
    return count


def _compared(octet: int, text: Text) -> Iterator[NDArray[np.bool_]]:
    """A little of the text at a time, so that the answers stay in the cache."""
    octets = np.frombuffer(text, np.uint8)
    return (octets[start : start + _STRIDE] == octet for start in range(0, len(text), _STRIDE))
