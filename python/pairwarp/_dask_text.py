"""Notices bytes that Dask has turned into text, which must not be decoded a second time.

By default Dask casts every column of Python objects to strings, so the message b"cafe" arrives as
"cafe", which is also hex. Only the DataFrame's expression still tells where its cells came from.
"""

import warnings
from collections.abc import Container
from typing import Any

_REMEDY = 'call dask.config.set({"dataframe.convert-string": False}) before making the DataFrame'


def refuse_converted(dataframe: Any, names: Container[str]) -> None:
    """Raises a TypeError if one of these columns is known to have been bytes."""
    for source in _sources(dataframe):
        for name in _converted_columns(source, names):
            raise TypeError(
                f"Dask has turned the bytes in the column {name!r} into text: {_REMEDY}"
            )


def warn_if_in_doubt(dataframe: Any, name: str, encoding: str) -> None:
    """Warns if a column has the type that Dask casts to, unless no source of it had bytes."""
    has_cast_type = dataframe.dtypes[name] == "string[pyarrow]"
    if has_cast_type and not all(map(_kept_bytes, _sources(dataframe))):
        warnings.warn(
            f"the column {name!r} is decoded as {encoding}, but Dask may have made its text from "
            f"bytes, and then other messages are verified than yours: {_REMEDY}",
            stacklevel=3,
        )


def _sources(dataframe: Any) -> list[Any]:
    return [node for node in dataframe.expr.walk() if not node.dependencies()]


def _kept_bytes(source: Any) -> bool:
    """Whether a source is known to make no text from bytes. One that we do not know might."""
    if _is_pandas(source):
        return not _converted_columns(source, source.frame.columns)
    is_csv = getattr(source, "label", None) == "read-csv"
    return is_csv or type(source).__name__.startswith("ReadParquet")


def _is_pandas(source: Any) -> bool:
    return type(source).__name__.startswith("FromPandas") and source.frame.ndim == 2


def _converted_columns(source: Any, names: Container[str]) -> list[str]:
    if not (_is_pandas(source) and source.pyarrow_strings_enabled):
        return []
    return [
        name
        for name, column in source.frame.items()
        if name in names
        and column.dtype.name.startswith(("object", "bytes"))
        and any(issubclass(kind, bytes | bytearray | memoryview) for kind in set(map(type, column)))
    ]
