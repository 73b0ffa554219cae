"""Reads Parquet through pyarrow, a few rows at a time however large the row groups are."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from ..block import Block
from ..source import InputError, Source
from . import names
from .reader import Part, Reader

_BUFFER = 2**18
_BLOCK_ROWS = 2**9
_BLOCK_BYTES = 2**22
_USUAL_ROW_BYTES = 48 + 32 + 96
_CELL_TYPES = ("string", "large_string", "binary", "large_binary", "fixed_size_binary", "null")


class ParquetReader(Reader):
    MAGIC = b"PAR1"

    def __init__(self, source: Source, wanted: Sequence[str]) -> None:
        super().__init__(source)
        try:
            import pyarrow.parquet
        except ImportError:
            raise InputError("reading Parquet needs pyarrow: pip install pyarrow") from None
        stream: Any = source.stream
        if not stream.seekable():  # Parquet's index is at its end.
            stream = source.resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(source.stream, stream)
        with _damage_explained():
            self._file = pyarrow.parquet.ParquetFile(
                stream, buffer_size=_BUFFER, pre_buffer=False, page_checksum_verification=True
            )
            schema, metadata = self._file.schema_arrow, self._file.metadata
            self._groups = [metadata.row_group(i) for i in range(metadata.num_row_groups)]
        self._rows, self._position = metadata.num_rows, 0
        if sum(group.num_rows for group in self._groups) != self._rows:
            raise InputError("the Parquet data is damaged: its counts of rows disagree")
        self._fields = [schema.field(i) for i in names.positions(wanted, schema.names)]
        for field in self._fields:
            kind = field.type.value_type if pyarrow.types.is_dictionary(field.type) else field.type
            if not str(kind).startswith(_CELL_TYPES):
                raise InputError(
                    f"the column {field.name!r} holds {field.type}, not text or bytes; "
                    "if hex was read as numbers, write the file again from text"
                )

    def blocks(self, part: Part | None = None) -> Iterator[Block]:
        start, stop, _ = part or Part(0, self._rows)
        ends = accumulate(group.num_rows for group in self._groups)
        for index, (first, end) in enumerate(pairwise([0, *ends])):
            if first >= stop or end <= start:
                continue
            self._position = first
            with _damage_explained():
                yield from self._read_group(index, start, stop)
            if self._position < min(end, stop) or self._position > end:
                raise InputError(f"the Parquet data is damaged: row group {index} is miscounted")

    def parts(self, size: int) -> Sequence[Part | None]:
        step = max(size // _USUAL_ROW_BYTES, 1)
        return [Part(start, start + step) for start in range(0, self._rows, step)]

    def fraction_read(self) -> float | None:
        return float(self._position / max(self._rows, 1))

    def _read_group(self, index: int, start: int, stop: int) -> Iterator[Block]:
        """Those of a row group's rows that are from `start` up to `stop` in the file."""
        group, columns = self._groups[index], [field.name for field in self._fields]
        rows = _BLOCK_BYTES * group.num_rows // max(group.total_byte_size, 1)
        for batch in self._file.iter_batches(
            min(max(rows, 1), _BLOCK_ROWS), [index], columns, use_threads=False
        ):
            if self._position >= stop:
                return
            wanted = batch[max(start - self._position, 0) : stop - self._position]
            self._position += len(batch)
            if len(wanted) > 0:
                yield Block(
                    [None] * len(wanted), [wanted[name].to_pylist() for name in columns], {}
                )


@contextlib.contextmanager
def _damage_explained() -> Iterator[None]:
    import pyarrow

    try:
        yield
    except MemoryError:
        raise
    except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
        raise InputError(f"the Parquet data is truncated or damaged ({error})") from None
