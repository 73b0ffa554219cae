"""Opens a file or standard input, compressed or not, and however its text was saved."""

import codecs
import contextlib
import gzip
import io
import os
import shutil
import stat
import tempfile
import zlib
from collections.abc import Iterator
from itertools import chain, repeat, takewhile
from typing import BinaryIO, TypeAlias

from .._errors import PairwarpError

Text: TypeAlias = bytes | bytearray

MAX_LINE = 2**24
"""Bytes in a line, or characters in a record of several lines."""

HEAD = 2**18
"""Bytes at the start of a file, which tell its format and hold its header."""

_USUAL_LINE = 2**12
_GZIP = b"\x1f\x8b"
_UNREAD_FORMATS = {
    b"PK\x03\x04": "a zip archive or a workbook: unpack it, or save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook: save the sheet as CSV",
    b"\x28\xb5\x2f\xfd": "compressed with zstd: pipe it in through `zstd -dc`",
    b"\xfd7zXZ\0": "compressed with xz: pipe it in through `xz -dc`",
    b"BZh91AY&SY": "compressed with bzip2: pipe it in through `bzip2 -dc`",
}


class InputError(PairwarpError):
    """A file that cannot be read as a whole, as opposed to one bad row in it."""


class Source:
    """An open input. In its text, bytes that do not decode spoil only the cell that holds them.

    Attributes:
        head: its first bytes, after decompression.
        stream: all its bytes, after decompression. Only a plain file's stream can seek.
        size: of the file as it is stored, or 0 where that is not known, as in a pipe.
        resources: whatever is to be closed with it.
    """

    def __init__(self, name: str, file: io.BufferedReader, resources: contextlib.ExitStack) -> None:
        self.name = name
        self.resources = resources
        status = os.fstat(file.fileno())
        self._file = file
        self.size = status.st_size if stat.S_ISREG(status.st_mode) else 0
        self.head, self.stream = _peek(file)
        if self.head.startswith(_GZIP):
            self.head, self.stream = _peek(gzip.GzipFile(fileobj=self.stream))
        for magic, advice in _UNREAD_FORMATS.items():
            if self.head.startswith(magic):
                raise InputError(f"this is {advice}")

    def text(self, piece: int = 2**20) -> Iterator[Text]:
        """The text as UTF-8 with no byte order mark: HEAD bytes, then about `piece` at a time."""
        if (encoding := _encoding(self.head)) == "utf-8-sig":
            self.stream.read(len(codecs.BOM_UTF8) * self.head.startswith(codecs.BOM_UTF8))
            return chain([self.stream.read(HEAD)], _pieces(self.stream, piece))
        text = io.TextIOWrapper(self.stream, encoding, _AS_SURROGATE, newline="")
        self.resources.enter_context(text)  # Or it would close the file when the text ends.
        sizes = chain([HEAD], repeat(-(-piece // 4)))  # In characters, of up to four bytes.
        return takewhile(bool, (text.read(size).encode(errors="surrogatepass") for size in sizes))

    def text_between(self, start: int, stop: int, piece: int) -> Iterator[bytes]:
        """The same from one offset in the text up to another, if the file `is_plain_utf8`."""
        self.stream.seek(start + len(codecs.BOM_UTF8) * self.head.startswith(codecs.BOM_UTF8))
        return (self.stream.read(min(stop - at, piece)) for at in range(start, stop, piece))

    def seekable(self) -> BinaryIO:
        """`stream`, or if that cannot seek, a temporary copy of it."""
        if self.stream.seekable():
            return self.stream
        copy = self.resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(self.stream, copy)
        return copy

    def is_plain_utf8(self) -> bool:
        return self.stream.seekable() and _encoding(self.head) == "utf-8-sig"

    def preview(self) -> str:
        """The start of the text, which this does not consume."""
        return self.head.decode(_encoding(self.head), "replace")

    def fraction_read(self) -> float | None:
        return min(self._file.tell() / self.size, 1) if self.size else None


def source_name(path: str) -> str:
    return "standard input" if path == "-" else path


@contextlib.contextmanager
def open_source(path: str) -> Iterator[Source]:
    """Opens a file, or standard input for "-". An InputError in the block is given its name."""
    name = source_name(path)
    try:
        with contextlib.ExitStack() as resources:
            file = resources.enter_context(
                open(0 if path == "-" else path, "rb", closefd=path != "-")
            )
            yield Source(name, file, resources)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{name}: the gzip data is truncated or damaged ({error})") from None


# "surrogateescape" cannot escape the bytes of UTF-16, and U+FFFD would pass for part of a message.
_AS_SURROGATE = "pairwarp.surrogate"
codecs.register_error(_AS_SURROGATE, lambda error: ("\udc00", error.end))


def _encoding(head: bytes) -> str:
    """The encoding that a file's first four bytes imply. Without a mark, zeros betray UTF-16."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if head[1:4:2] == b"\0\0":
        return "utf-16-le"
    if head[0:4:2] == b"\0\0":
        return "utf-16-be"
    return "utf-8-sig"


def _pieces(stream: io.BufferedReader, size: int) -> Iterator[bytearray]:
    """Each ends with a line, unless that is a long one, so it need not be copied to be cut."""
    while stream.peek():
        piece = bytearray(size + _USUAL_LINE)
        end = stream.readinto(memoryview(piece)[:size])
        piece[end:] = stream.readline(_USUAL_LINE)
        yield piece


def _peek(stream: io.BufferedReader | gzip.GzipFile) -> tuple[bytes, io.BufferedReader]:
    """The first bytes of a stream, and a stream that still has them."""
    head = stream.read(HEAD)
    if isinstance(stream, io.BufferedReader) and stream.seekable():
        stream.seek(-len(head), os.SEEK_CUR)
        return head, stream
    return head, io.BufferedReader(_Rejoined(head, stream))


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were already read from it put back."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview, /) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._rest.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)
