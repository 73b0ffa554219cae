"""What the readers of all formats have in common."""

import abc
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..block import Block
from ..source import Source

"""A key, a hash and a signature. They take twice as much in hex, and about as much in gzip."""


class Request(NamedTuple):
    """What to read, and how.

    Attributes:
        names: of the columns.
        remark: is told what the file's owner should know, though it changes no row.
        threads: how many may parse at once.
    """

    names: Sequence[str]
    remark: Callable[[str], None]
    threads: int = 1


class Part(NamedTuple):
    """A run of a file's rows, or of the bytes of its text, to be read on its own."""

    start: int
    stop: int
    line: int = 1  # On which a run of bytes starts.


class Reader(abc.ABC):
    """Reads one source, once: through `blocks`, or through `parts`."""

    def __init__(self, source: Source, request: Request) -> None:
        self._source = source
        self.request = request

    @abc.abstractmethod
    def blocks(self, part: Part | None = None) -> Iterator[Block]:
        """Every row of the file, or of a part that another reader of the same file has named.

        No block is empty, or much larger than the limit on a line.
        """

    def parts(self, size: int) -> Sequence[Part | None]:
        """Parts of about `size` bytes, which together give exactly the rows of the whole file."""
        return [None]

    def fraction_read(self) -> float | None:
        return self._source.fraction_read()
