"""Opening text for reading, however it was saved, and for writing, all or nothing."""

import codecs
import contextlib
import io
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from .._errors import PairwarpError

MAX_LINE = 2**24
"""Characters in a line or a cell: room for a message of nearly 8 MiB in hex."""


class InputError(PairwarpError):
    """A file that cannot be read as a whole, as opposed to one bad row in it."""


@contextlib.contextmanager
def read_lines(path: str) -> Iterator[Iterator[tuple[int, str]]]:
    """The lines of a file, or of standard input for "-", numbered from 1 and with their endings.

    Bytes that are not UTF-8 become lone surrogates, so they spoil only the cell that holds them.
    """
    with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
        head = file.read(4)
        encoding = _encoding(head)
        errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
        whole = io.BufferedReader(_Rejoined(head, file))
        yield _numbered(io.TextIOWrapper(whole, encoding, errors, newline=""))


@contextlib.contextmanager
def write_atomically(path: str) -> Iterator[TextIO]:
    """A file that takes the place of `path` only if the block ends well. "-" is standard output."""
    if path == "-":
        yield sys.stdout
        return
    if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device is never replaced.
        with open(path, "w", encoding="utf-8", newline="") as file:
            yield file
        return
    target = Path(path).resolve()
    draft = target.with_name(f".pairwarp-{secrets.token_hex(8)}.tmp")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    try:
        if target.exists():
            shutil.copymode(target, draft)
        with draft.open("w", encoding="utf-8", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _encoding(head: bytes) -> str:
    """The encoding that a file's first four bytes imply. Without a mark, zeros betray UTF-16."""
    if head in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if head[1::2] == b"\0\0":
        return "utf-16-le"
    if head[0::2] == b"\0\0":
        return "utf-16-be"
    return "utf-8-sig"


def _numbered(text: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), start=1):
        if len(line) > MAX_LINE:
            raise InputError(f"line {number} is longer than the limit of {MAX_LINE:,} characters")
        yield number, line


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were already read from it put back. Pipes cannot seek."""

    def __init__(self, head: bytes, rest: io.BufferedReader) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview, /) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._rest.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)
