"""One column of a table, held as one buffer."""

import enum
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pyarrow
from numpy.typing import NDArray

from .. import _core
from .._columns import ByteArray

Offsets: TypeAlias = NDArray[np.int64]

# These need no cast, the first of which loads all of pyarrow.compute.
_OFFSET_TYPES = {
    pyarrow.binary(): np.int32,
    pyarrow.string(): np.int32,
    pyarrow.large_binary(): np.int64,
}


class Flaw(enum.IntEnum):
    """Why a cell has no value."""

    MISSING = 1
    UNDECODABLE = 2
    TOO_LONG = 3


@dataclass(frozen=True)
class Cells:
    """Cell i is data[offsets[i]:offsets[i + 1]], unless flaws[i] is a Flaw rather than zero.

    The offsets start at 0 and end at len(data). Text is meant to be UTF-8, but is not yet checked.
    """

    data: ByteArray
    offsets: Offsets
    flaws: ByteArray
    is_text: bool

    @classmethod
    def of(cls, values: Sequence[bytes | Flaw], *, is_text: bool) -> "Cells":
        flaws = np.zeros(len(values), np.uint8)
        contents: Sequence[Any] = values
        if Flaw in set(map(type, values)):
            flaws[:] = [value if isinstance(value, Flaw) else 0 for value in values]
            contents = [b"" if isinstance(value, Flaw) else value for value in values]
        lengths = np.fromiter(map(len, contents), np.int64, len(values))
        return cls(np.frombuffer(b"".join(contents), np.uint8), _sums(lengths), flaws, is_text)

    @classmethod
    def of_text(cls, values: Sequence[Any]) -> "Cells":
        """From strings and flaws. A lone surrogate becomes bytes that no encoding decodes."""
        if set(map(type, values)) == {str} and (text := "".join(values)).isascii():
            data, flaws = np.frombuffer(text.encode(), np.uint8), np.zeros(len(values), np.uint8)
            return cls(data, _sums(np.fromiter(map(len, values), np.int64)), flaws, is_text=True)
        cells = [v if isinstance(v, Flaw) else v.encode(errors="surrogatepass") for v in values]
        return cls.of(cells, is_text=True)

    @classmethod
    def from_arrow(cls, array: Any, *, is_text: bool) -> "Cells":
        """From an array of any type that holds text or bytes."""
        if array.type not in _OFFSET_TYPES:
            array = array.cast(pyarrow.large_binary())
        validity, offsets, data = array.buffers()
        rows = slice(array.offset, array.offset + len(array))
        flaws = np.zeros(rows.stop, np.uint8)
        if array.null_count > 0:
            bits = np.unpackbits(np.frombuffer(validity, np.uint8), None, rows.stop, "little")
            flaws[bits == 0] = Flaw.MISSING
        bounds = np.frombuffer(offsets, _OFFSET_TYPES[array.type], rows.stop + 1).astype(np.int64)
        return cls(np.frombuffer(data or b"", np.uint8), bounds, flaws, is_text)[rows]

    @classmethod
    def cut_from(cls, text: ByteArray, starts: Offsets, stops: Offsets) -> "Cells":
        """The spans text[starts[i]:stops[i]], which are in order and do not overlap."""
        bounds = np.stack([starts, stops], axis=1).ravel()
        spans_and_gaps = _arrow_array(pyarrow.large_binary(), len(bounds) - 1, bounds, text)
        spans = _arrow_array(pyarrow.int64(), len(starts), np.arange(0, len(bounds), 2))
        return cls.from_arrow(spans_and_gaps.take(spans), is_text=True)

    @classmethod
    def joined(cls, parts: Sequence["Cells"]) -> "Cells":
        # Arrow's allocator reuses its pages, where malloc would fault in new ones for each batch.
        data = pyarrow.allocate_buffer(sum(len(part.data) for part in parts))
        return cls(
            np.concatenate([part.data for part in parts], out=np.frombuffer(data, np.uint8)),
            _sums(np.concatenate([part.lengths() for part in parts])),
            np.concatenate([part.flaws for part in parts]),
            parts[0].is_text,
        )

    def lengths(self) -> Offsets:
        return self.offsets[1:] - self.offsets[:-1]

    def cell(self, row: int) -> bytes:
        return self.data[self.offsets[row] : self.offsets[row + 1]].tobytes()

    def as_column(self) -> _core.Column:
        """With a null, which no verifier finds valid, for each flaw."""
        column = _core.Column.variable(self.data, self.offsets.view(np.uint64))
        return column.with_nulls((self.flaws != 0).view(np.uint8))

    def __len__(self) -> int:
        return len(self.flaws)

    def __iter__(self) -> Iterator[bytes | Flaw]:
        data, spans = self.data.tobytes(), pairwise(self.offsets.tolist())
        for (start, stop), flaw in zip(spans, self.flaws.tolist(), strict=True):
            yield Flaw(flaw) if flaw else data[start:stop]

    def __getitem__(self, rows: slice) -> "Cells":
        start, stop, _ = rows.indices(len(self))
        offsets = self.offsets[start : stop + 1]
        data = self.data[offsets[0] : offsets[-1]]
        return Cells(data, offsets - offsets[0], self.flaws[rows], self.is_text)


def column_at(batch: Any, path: Sequence[str]) -> Any:
    """A column of an Arrow batch. It is null wherever a struct that holds it is."""
    array = batch.column(path[0])
    for name in path[1:]:
        array = array.flatten()[array.type.get_field_index(name)]
    return array


def _sums(lengths: Offsets) -> Offsets:
    return np.concatenate([[0], np.cumsum(lengths)])


def _arrow_array(kind: Any, length: int, *buffers: NDArray[Any]) -> Any:
    """Without a copy, and without pyarrow.array(), which imports pandas."""
    return pyarrow.Array.from_buffers(kind, length, [None, *map(pyarrow.py_buffer, buffers)])
