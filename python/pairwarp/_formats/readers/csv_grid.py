"""Parses delimited text by the column, through pyarrow, where each line is one whole row."""

import codecs
from collections.abc import Sequence

import numpy as np
import pyarrow
import pyarrow.csv

from ..block import Block
from ..cells import Cells
from ..lines import Chunk, positions_of
from ..source import Text

_MAX_WIDTH = 2**10  # pyarrow sets aside room for hundreds of rows at a time.
_QUOTE, _SPACE = b'" '


def parse_grid(chunk: Chunk, delimiter: str, width: int, wanted: Sequence[int]) -> Block | None:
    """The columns `wanted`, as Python's csv reads them from a chunk that starts a record.

    None unless each line is a record of `width` cells that is not blank. pyarrow tells no line
    numbers, forgives broken quotes and drops a byte order mark, so it is not trusted with the rest.
    """
    if width > _MAX_WIDTH or chunk.data.startswith(codecs.BOM_UTF8):
        return None
    if _QUOTE in chunk.data and not _quotes_are_regular(chunk.data, delimiter):
        return None
    names = [str(i) for i in wanted]
    try:
        table = pyarrow.csv.read_csv(
            pyarrow.BufferReader(chunk.data),
            pyarrow.csv.ReadOptions(
                use_threads=False,
                block_size=len(chunk.data) + 1,
                column_names=[str(i) for i in range(width)],
            ),
            pyarrow.csv.ParseOptions(delimiter=delimiter),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pyarrow.large_binary()), include_columns=names
            ),
        )
    except pyarrow.ArrowInvalid:
        return None
    if len(table) != len(chunk.numbers):
        return None
    [batch] = table.combine_chunks().to_batches()
    columns = [Cells.from_arrow(array, is_text=True) for array in batch.columns]
    if _may_have_blanks(columns[0]):
        return None
    return Block(columns, np.arange(chunk.numbers.start, chunk.numbers.stop))


def _quotes_are_regular(data: Text, delimiter: str) -> bool:
    """Whether the quotes pair up, each pair from the start of a cell to its end, as in RFC 4180.

    A doubled quote inside a cell counts as the end of one pair and the start of the next.
    """
    text, quotes = np.frombuffer(data, np.uint8), positions_of(_QUOTE, data)
    # At either end of the text, clipping makes a quote its own neighbour.
    outside = text.take(np.append(quotes[0::2] - 1, quotes[1::2] + 1), mode="clip")
    return len(quotes) % 2 == 0 and not outside.tobytes().strip(f'{delimiter}"\r\n'.encode())


def _may_have_blanks(cells: Cells) -> bool:
    """Whether some cell is empty, or both starts and ends with a space or a control character."""
    if not cells.lengths().all():
        return True
    firsts, lasts = cells.data[cells.offsets[:-1]], cells.data[cells.offsets[1:] - 1]
    return bool((np.maximum(firsts, lasts) <= _SPACE).any())
