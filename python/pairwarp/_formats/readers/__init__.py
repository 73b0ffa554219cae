"""Reads some columns of a table. A file's content tells its format; its name does not."""

from ..json_records import looks_like_json
from ..source import Source
from .json_rows import JsonReader
from .parquet import ParquetReader
from .reader import Part, Reader, Request
from .table import TableReader

__all__ = ["Part", "Reader", "Request", "reader_for"]


def reader_for(source: Source, request: Request) -> Reader:
    """A reader of the requested columns, or an InputError that says which are there instead."""
    if source.head.startswith(ParquetReader.MAGIC):
        return ParquetReader(source, request)
    if looks_like_json(source.preview()):
        return JsonReader(source, request)
    return TableReader(source, request)
