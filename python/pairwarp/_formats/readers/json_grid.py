"""Parses JSON Lines by the column, through pyarrow, where all lines have one shape."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow
import pyarrow.json

from ..._columns import ByteArray
from ..block import Block
from ..cells import Cells, column_at
from ..json_keys import member
from ..lines import Chunk
from ..names import Path

_LF, _CR, _OPEN, _CLOSE = b"\n\r{}"


def parse_grid(chunk: Chunk, model: dict[str, Any], wanted: Sequence[Path]) -> Block | None:
    """The strings at the paths `wanted`, as Python's json reads them from each line.

    None unless each line is one object, whose keys and types are among those of `model`, with no
    key twice. So if no two of the model's keys spell one name, and it holds no other row, the same
    is true of every line.
    """
    if not all(isinstance(member(model, path), str | None) for path in wanted):
        return None
    text = np.frombuffer(chunk.data.removesuffix(b"\r"), np.uint8)
    # pyarrow holds a cell for each field of each object, present or not.
    if _count_fields(model) * int(np.count_nonzero(text == _OPEN)) > len(text):
        return None
    # Some releases of it take a zero byte for the end of the text.
    if b"\0" in chunk.data or not _is_braced(text, len(chunk.numbers)):
        return None
    try:
        table = pyarrow.json.read_json(
            pyarrow.BufferReader(chunk.data),
            pyarrow.json.ReadOptions(use_threads=False, block_size=len(chunk.data) + 1),
            pyarrow.json.ParseOptions(
                explicit_schema=pyarrow.schema(_type_of(model)), unexpected_field_behavior="error"
            ),
        )
    except (pyarrow.ArrowInvalid, UnicodeError):
        return None
    if len(table) != len(chunk.numbers):
        return None
    [batch] = table.combine_chunks().to_batches()
    columns = [Cells.from_arrow(column_at(batch, path), is_text=True) for path in wanted]
    return Block(columns, np.arange(chunk.numbers.start, chunk.numbers.stop))


def _is_braced(text: ByteArray, lines: int) -> bool:
    """Whether each line starts with { and ends with }. No value can then span two of them."""
    breaks = np.flatnonzero(text[:-1] == _LF)
    lasts = np.append(breaks - 1, len(text) - 1 - (text[-1] == _LF))
    lasts -= text[lasts] == _CR
    return (
        len(lasts) == lines
        and bool((text[np.append(0, breaks + 1)] == _OPEN).all())
        and bool((text[lasts] == _CLOSE).all())
    )


def _type_of(value: object) -> Any:
    match value:
        case dict():
            return pyarrow.struct([(key, _type_of(inner)) for key, inner in value.items()])
        case list():
            return pyarrow.list_(_type_of(value[0] if value else None))
        case bool():
            return pyarrow.bool_()
        case int() | float():
            return pyarrow.float64()
    return pyarrow.string()


def _count_fields(value: object) -> int:
    if isinstance(value, dict):
        return sum(1 + _count_fields(inner) for inner in value.values())
    return _count_fields(value[0]) if isinstance(value, list) and value else 0
