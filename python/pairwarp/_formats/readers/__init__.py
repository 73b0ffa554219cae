"""Reads the three columns of a signature file. Its content tells its format; its name does not."""

from collections.abc import Sequence

from ..json_text import looks_like_json
from ..source import Source
from .json_rows import JsonReader
from .parquet import ParquetReader
from .reader import Part, Reader
from .table import TableReader

__all__ = ["Part", "Reader", "reader_for"]


def reader_for(source: Source, names: Sequence[str]) -> Reader:
    """A reader of the columns `names`, or an InputError that says which are there instead."""
    if source.head.startswith(ParquetReader.MAGIC):
        return ParquetReader(source, names)
    if looks_like_json(source.preview()):
        return JsonReader(source, names)
    return TableReader(source, names)
