"""Reads text in chunks of whole lines, for speed, or line by line, for care."""

import io
from collections import deque
from collections.abc import Iterator
from typing import AnyStr, NamedTuple, TypeAlias

from .source import MAX_LINE, InputError, Source

Line: TypeAlias = tuple[int, str]
"""A line's number, from 1, and its text with its ending: LF, CRLF or CR."""

_CHUNK = 2**17


class Chunk(NamedTuple):
    first_line: int
    text: str

    def lines(self) -> Iterator[Line]:
        return enumerate(io.StringIO(self.text, newline=""), self.first_line)


def chunks(source: Source, start: int = 1, stop: int | None = None) -> Iterator[Chunk]:
    """The rest of the source, whose next line is numbered `start`, up to the line `stop`."""
    while (stop is None or start < stop) and (text := source.read_text(_CHUNK)):
        rest = source.read_line(MAX_LINE + 1)
        if len(rest) + len(text) - max(text.rfind("\n"), text.rfind("\r")) - 1 > MAX_LINE:
            line = start + count_line_endings(text)
            raise InputError(f"line {line} is longer than the limit of {MAX_LINE:,} characters")
        chunk = Chunk(start, text + rest)
        start += count_line_endings(chunk.text)
        if stop is not None and start >= stop:
            kept = (line for number, line in chunk.lines() if number < stop)
            chunk = Chunk(chunk.first_line, "".join(kept))
        yield chunk


def count_line_endings(text: AnyStr) -> int:
    lf, cr = ("\n", "\r") if isinstance(text, str) else (b"\n", b"\r")
    return text.count(lf) + (text.count(cr) - text.count(cr + lf) if cr in text else 0)


class Lines:
    """The lines of some chunks.

    Attributes:
        held: those that were split from their chunk but not yet taken, or that were put back.
        chunks: what follows them.
    """

    def __init__(self, chunks: Iterator[Chunk]) -> None:
        self.held: deque[Line] = deque()
        self.chunks = chunks

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> Line:
        if not self.held:
            self.held.extend(next(self.chunks).lines())
        return self.held.popleft()
