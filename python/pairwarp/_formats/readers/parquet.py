"""Reads Parquet through pyarrow, a few megabytes at a time however large the row groups are."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import Any

import pyarrow
import pyarrow.parquet

from .. import names
from ..block import Block
from ..cells import Cells, column_at
from ..source import InputError, Source
from .reader import Part, Reader, Request

_USUAL_ROW_BYTES = 48 + 32 + 96
_BUFFER = 2**18
_BLOCK_ROWS = 2**13
_BLOCK_BYTES = 2**24
_DELTA_CELL_BYTES = 2**15  # A guess: nothing says how long the prefixes are that such cells share.
_TEXT_TYPES = ("string", "large_string")
_BYTES_TYPES = ("binary", "large_binary", "fixed_size_binary", "null")


class ParquetReader(Reader):
    MAGIC = b"PAR1"

    def __init__(self, source: Source, request: Request) -> None:
        super().__init__(source, request)
        self._stream = source.seekable()  # Parquet's index is at its end.
        with _damage_explained():
            self._file = self._open()
            present, metadata = list(_leaves(self._file.schema_arrow)), self._file.metadata
            self._groups = [metadata.row_group(i) for i in range(metadata.num_row_groups)]
        self._rows, self._position = int(metadata.num_rows), 0
        if sum(group.num_rows for group in self._groups) != self._rows:
            raise InputError("the Parquet data is damaged: its counts of rows disagree")
        found = names.positions(request.names, [path for path, _ in present])
        self._columns = [(present[i][0], _is_text(*present[i])) for i in found]
        self._names = [".".join(path) for path, _ in self._columns]
        with _damage_explained():
            self._dictionaries = self._open(metadata=metadata, read_dictionary=self._names)

    def blocks(self, part: Part | None = None) -> Iterator[Block]:
        start, stop, _ = part or Part(0, self._rows)
        ends = accumulate(group.num_rows for group in self._groups)
        for index, (first, end) in enumerate(pairwise([0, *ends])):
            if max(first, start) >= min(end, stop):
                continue
            self._position = first
            with _damage_explained():
                yield from self._read_group(index, start, stop)
            if self._position < min(end, stop) or self._position > end:
                raise InputError(f"the Parquet data is damaged: row group {index} is miscounted")

    def parts(self, size: int) -> Sequence[Part | None]:
        step = max(size // _USUAL_ROW_BYTES, 1)
        return [Part(start, start + step) for start in range(0, self._rows, step)]

    def fraction_read(self) -> float:
        return self._position / max(self._rows, 1)

    def _open(self, **options: Any) -> Any:
        return pyarrow.parquet.ParquetFile(
            self._stream,
            buffer_size=_BUFFER,
            pre_buffer=False,
            page_checksum_verification=True,
            **options,
        )

    def _read_group(self, index: int, start: int, stop: int) -> Iterator[Block]:
        """Those of a row group's rows that are from `start` up to `stop` in the file."""
        rows = min(max(_BLOCK_BYTES // self._row_bytes(index), 1), _BLOCK_ROWS)
        in_parallel = self.request.threads > 1
        for batch in self._file.iter_batches(rows, [index], self._names, use_threads=in_parallel):
            if self._position >= stop:
                return
            wanted = batch[max(start - self._position, 0) : stop - self._position]
            self._position += len(batch)
            if len(wanted) > 0:
                yield Block(
                    [
                        Cells.from_arrow(column_at(wanted, path), is_text=is_text)
                        for path, is_text in self._columns
                    ]
                )

    def _row_bytes(self, index: int) -> int:
        """What a row of a group may take in memory. A cell that is stored once may be in many."""
        group, total = self._groups[index], 1
        for column in map(group.column, range(group.num_columns)):
            if (name := column.path_in_schema) not in self._names:
                continue
            total += max(column.total_uncompressed_size, 0) // group.num_rows
            if "DELTA_BYTE_ARRAY" in column.encodings:
                total += max(self._longest_cell(index, name, self._file), _DELTA_CELL_BYTES)
            elif column.physical_type == "FIXED_LEN_BYTE_ARRAY":
                total += self._longest_cell(index, name, self._file)
            elif any("DICTIONARY" in encoding for encoding in column.encodings):
                total += self._longest_cell(index, name, self._dictionaries)
        return total

    def _longest_cell(self, index: int, name: str, file: Any) -> int:
        """Of a group's first cell, or of its whole dictionary if `file` reads that along."""
        path, _ = self._columns[self._names.index(name)]
        longest = 0
        for batch in islice(file.iter_batches(1, [index], [name], use_threads=False), 1):
            array = column_at(batch, path)
            cells = Cells.from_arrow(getattr(array, "dictionary", array), is_text=False)
            longest = int(cells.lengths().max(initial=0))
        return longest


def _leaves(fields: Iterable[Any], above: names.Path = ()) -> Iterator[tuple[names.Path, Any]]:
    """The path and the type of each column, with a struct's columns in its place."""
    for field in fields:
        if pyarrow.types.is_struct(field.type):
            yield from _leaves(field.type, (*above, field.name))
        else:
            yield (*above, field.name), field.type


def _is_text(path: names.Path, kind: Any) -> bool:
    values = str(kind.value_type if pyarrow.types.is_dictionary(kind) else kind)
    if not values.startswith(_TEXT_TYPES + _BYTES_TYPES):
        raise InputError(
            f"the column {'.'.join(path)!r} holds {kind}, not text or bytes; "
            "if hex was read as numbers, write the file again from text"
        )
    return values.startswith(_TEXT_TYPES)


@contextlib.contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
        raise InputError(f"the Parquet data is truncated or damaged ({error})") from None
